"""Fixtures and options for the whole suite."""

from support.chromium import browser  # noqa: F401
