"""Runs worked examples as clicks: real sheets, a registered action, and what its card says."""
