"""Fixtures and options for the whole suite."""

import pytest

pytest.register_assert_rewrite("support")
pytest_plugins = [
    "support.browser.browsers",
    "support.browser.bundles",
    "support.examples.option",
    "support.fixtures",
    "support.suite",
    "support.browser.script_coverage",
]
