import pytest

from ep_bridge import shipped
from support.bridge.process import BridgeProcess
from support.browser.game import Game
from support.browser.table import running_table
from support.browser.world import evening


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
def world():
    """Change it in a test before calling `start`."""
    return evening()


@pytest.fixture
def bridge(tmp_path):
    with BridgeProcess(tmp_path / "bridge") as running:
        yield running


@pytest.fixture
def start(browser, generation, world, bridge, request):
    """Opens a table. A test fails if any page reports an error."""
    games = []

    def start(world=world, *, browser=browser, **options):
        packages = {"system": shipped.HOST_SYSTEM, "modules": [shipped.MODULE, shipped.DEMO]}
        opened = running_table(world, generation=generation, **(packages | options))
        games.append(Game(browser, opened.__enter__(), bridge))
        request.addfinalizer(lambda: opened.__exit__(None, None, None))
        return games[-1]

    yield start
    assert [error for game in games for error in game.errors()] == []


@pytest.fixture
def game(start):
    return start()
