"""The figure that needs the module, the practice table and Chromium."""

from playwright.sync_api import expect, sync_playwright

from ep_bridge import shipped
from support import trips
from support.bridge import BridgeProcess
from support.chromium import launch
from support.game import Game
from support.table import running_table
from support.world import HIT, firefight


def trips_of_a_shot(browser, folder):
    """A player hits a guard, while the GM and another player watch."""
    packages = {"system": shipped.HOST_SYSTEM, "modules": [shipped.MODULE, shipped.DEMO]}
    with (
        BridgeProcess(folder / "bridge") as bridge,
        running_table(firefight(), **packages) as table,
    ):
        game = Game(browser, table, bridge)
        gm, (player, sheet), other = game.gm(), game.player("Kestrel"), game.join("Moth")
        bridge.script(HIT)
        player.target("Guard 1")
        return trips.server_trips([player, gm, other], lambda: player.fire(sheet))


def server_trips(folder, _scale):
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright, launch(playwright.chromium) as browser:
        return {"server_trips": trips_of_a_shot(browser, folder)}
