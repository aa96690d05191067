"""The quick suite and the whole one: `--all` adds the tests marked `long`, and widens sweeps."""

import pytest

_whole = False


def sweep(quick, whole):
    """The cases that a test tries, or how many: in the quick suite, and with `--all`."""
    return whole if _whole else quick


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the long tests, and widen the sweeps")


def pytest_configure(config):
    global _whole
    _whole = config.getoption("--all")
    config.addinivalue_line("markers", "long: runs only with --all, or when named with ::")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    named = {argument.split("::")[-1] for argument in config.args if "::" in argument}

    def is_chosen(item):
        by_name = {item.name, item.originalname} & named
        return _whole or by_name or not item.get_closest_marker("long")

    config.hook.pytest_deselected(items=[item for item in items if not is_chosen(item)])
    # Playwright keeps an event loop running in this thread, so no asyncio test can come after it.
    items[:] = sorted(filter(is_chosen, items), key=lambda item: "launched" in item.fixturenames)
