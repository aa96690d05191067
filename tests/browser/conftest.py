import zlib

import pytest

from ep_bridge import shipped
from support.bridge.process import BridgeProcess
from support.browser.game import Game
from support.browser.table import running_table
from support.browser.world import evening

GENERATIONS = {"v13": 13, "v14": 14}


@pytest.fixture(params=GENERATIONS)
def generation(request):
    """The Foundry that the practice table models."""
    return GENERATIONS[request.param]


def pytest_itemcollected(item):
    """The quick suite and Firefox play each test on one generation, chosen by its name."""
    usual = list(GENERATIONS)[zlib.crc32(item.originalname.encode()) % len(GENERATIONS)]
    played = item.callspec.params.get("generation") if hasattr(item, "callspec") else None
    if played in GENERATIONS and played != usual:
        item.add_marker("long")
        item.add_marker("other_generation")


@pytest.fixture
def world():
    """Change it in a test before calling `start`."""
    return evening()


@pytest.fixture
def bridge(tmp_path):
    with BridgeProcess(tmp_path / "bridge") as running:
        yield running


@pytest.fixture
def start(browser, shared_tabs, served_client, served_module, generation, world, bridge, request):
    """Opens a table. A test fails if any page reports an error."""
    games = []

    def start(world=world, *, browser=browser, **options):
        packages = {"system": shipped.HOST_SYSTEM, "modules": [served_module, shipped.DEMO]}
        # A second table needs another port, and one with options may serve other files.
        if not games and not options:
            options["tabs"] = shared_tabs
        opened = running_table(
            world, generation=generation, client=served_client, **(packages | options)
        )
        games.append(Game(browser, opened.__enter__(), bridge))
        request.addfinalizer(lambda: opened.__exit__(None, None, None))
        return games[-1]

    yield start
    assert [error for game in games for error in game.errors()] == []


@pytest.fixture
def game(start):
    return start()
