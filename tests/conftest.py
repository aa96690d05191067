"""Fixtures and options for the whole suite."""

pytest_plugins = ["support.chromium", "support.examples.option", "support.fixtures"]
