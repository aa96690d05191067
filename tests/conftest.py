"""Fixtures and options for the whole suite."""

import pytest

pytest.register_assert_rewrite("support")
pytest_plugins = ["support.chromium", "support.examples.option", "support.fixtures"]
