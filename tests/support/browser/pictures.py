"""Takes the manual's screenshots, by playing the demo's scene in Chromium against the bridge."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from ep_bridge import shipped
from ep_bridge.cli.commands.demo import demo_world
from ep_bridge.i18n import translations
from support.bridge.process import BridgeProcess
from support.browser.chromium import launch
from support.browser.game import Screen
from support.browser.table import join, running_table
from support.examples.option import ROOT

NAMES = {"en": ("Guard 1", "Medium Pistol"), "fr": ("Garde 1", "Pistolet moyen")}
WOUNDING_HIT = {
    "actor0.attack": [24],
    "target0.defense": [71],
    "target0.damage.0": [6],
    "target0.damage.1": [8],
    "target0.knockdown": [83],
}
PACKAGES = {"system": shipped.HOST_SYSTEM, "modules": [shipped.MODULE, shipped.DEMO]}


def retake(browser, folder):
    with TemporaryDirectory() as data, BridgeProcess(Path(data, "bridge")) as bridge:
        for language in NAMES:
            world = demo_world("eclipse_phase", language, bridge.address, bridge.code)
            for name, element in _subjects(browser, bridge, world | {"id": language}, language):
                element.page.mouse.move(0, 0)
                element.screenshot(path=folder / f"{name}-{language}.png")


def _subjects(browser, bridge, world, language):
    gm_seat, player_seat = world["seats"]
    guard, pistol = NAMES[language]

    with running_table({"users": world["users"]}, generation=14, **PACKAGES) as table:
        yield "first-run", Screen(join(browser, table, gm_seat["user"], lang=language)).dialog

    with running_table(world, generation=14, **PACKAGES) as table:
        pairing = gm_seat["client_settings"]
        gm = Screen(join(browser, table, gm_seat["user"], lang=language, client_settings=pairing))
        gm.page.wait_for_function("game.actors.contents.every((a) => a.system.derived.seal)")
        player = Screen(join(browser, table, player_seat["user"], lang=language))
        player.expect_light("green")
        player.target(guard)
        sheet = player.open_sheet("Vesper")
        yield "sheet", sheet

        bridge.script(WOUNDING_HIT)
        player.fire(sheet, pistol)
        one_wound = translations(language)["damage.wounds.one"].format(count=1)
        expect(gm.cards).to_contain_text(one_wound)
        yield "card", gm.messages

        gm.page.evaluate("game.settings.set('epbridge', 'defence', 'ask').then(() => {})")
        player.prompts.locator(".ep-dismiss").click()
        bridge.script(WOUNDING_HIT)
        gm.target("Vesper")
        gm.fire(gm.open_hud(guard), pistol)
        gm.select()
        gm.page.locator("[data-tool=epbridge-call]").click()
        gm.submit()
        expect(player.prompts).to_have_count(2)
        yield "prompts", player.page.locator("#epbridge-prompts")


if __name__ == "__main__":
    with sync_playwright() as playwright, launch(playwright.chromium) as chromium:
        retake(chromium, ROOT / "docs/images")
