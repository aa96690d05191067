"""The self-test: it passes on the practice table, fails where Foundry differs, and tidies up."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.bridge.command import epbridge
from support.browser.gestures import allow_clipboard

RUN_MS = 240_000
# Any card leaves its mark in what the prompts remember.
STORED = "Object.keys(localStorage).filter((key) => key !== 'epbridge.prompts').sort()"
OTHER_FOUNDRIES = (Path(__file__).parent / "fixtures/other-foundries.js").read_text("utf-8")


@pytest.fixture
def world(world):
    """Few actors, since the table redraws them all at every write."""
    return world | {"actors": [], "scenes": [world["scenes"][0] | {"tokens": []}]}


def begin(gm):
    gm.open_tab("settings").locator('[data-key="epbridge.selfTest"]').click()
    gm.open_tab("chat")
    window = gm.page.locator("#epbridge-self-test")
    window.locator("[data-action=run]").click()
    return window


def run(gm):
    """The checks that did not pass, by status, and the window."""
    window = begin(gm)
    expect(window.locator("textarea")).to_be_visible(timeout=RUN_MS)
    # Foundry logs the invalid update that one check makes on purpose.
    forgive(gm, "DataModelValidationError")
    rows = window.locator("li:not([data-status=passed])").all()
    found = {"failed": {}, "skipped": {}}
    for row in rows:
        detail = row.locator("small").inner_text()
        found[row.get_attribute("data-status")][row.get_attribute("data-key")] = detail
    return found, window


def forgive(screen, *expected):
    screen.errors[:] = [e for e in screen.errors if not any(each in e for each in expected)]


def contents(game):
    """The world, less the marks that any play leaves: its last outcome, a clock and a hotbar."""
    world = game.table.world()
    for key in ("epbridge.head", "epbridge.last_outcome"):
        world["settings"].pop(key, None)
    world["settings"].setdefault("core.time", 0)
    for user in world["users"]:
        user.setdefault("hotbar", {})
    return world


def test_every_check_passes_and_the_world_is_as_it_was(start, world, generation):
    if generation == 14:
        world["settings"] |= {"epbridge.defence": "ask", "epbridge.damage": "confirm"}
    game = start()
    gm, player = game.gm(), game.join("Vesper")
    allow_clipboard(gm.page)
    gm.set_roll_mode("gm")
    game.bridge.script({"actor0.attack": [99, 24], "target0.defense": [71, 71]})
    before, storage = contents(game), gm.page.evaluate(STORED)

    found, window = run(gm)

    assert found == {"failed": {}, "skipped": {}}
    assert contents(game) == before
    assert epbridge("log", "--data-dir", game.bridge.data_dir, "--json").json["cards"] == []
    assert gm.page.evaluate(STORED) == storage
    assert gm.page.evaluate("canvas.scene.name") == "Dock"
    expect(gm.page.locator("[data-mode=gm]")).to_have_attribute("aria-pressed", "true")
    assert [face for name, face in game.bridge.rolled() if name == "actor0.attack"] == [99, 24]
    expect(player.open_tab("settings")).not_to_contain_text("self-test")
    window.get_by_text("Checks that passed").click()
    expect(window).not_to_contain_text("EPBRIDGE.")
    window.get_by_role("button", name="Copy the report").click()
    expect(gm.notices).to_contain_text("The report is copied")
    report = gm.page.evaluate("navigator.clipboard.readText()")
    assert "0 failed, 0 skipped" in report and "ok play.undo" in report
    gm.shoot("self-test")


@pytest.mark.long
@pytest.mark.parametrize("generation", [14])
def test_every_check_fails_on_a_foundry_that_breaks_its_assumption(game):
    game.bridge.script({"actor0.attack": [24] * 9, "target0.defense": [71] * 9})
    gm, _player = game.join("GM"), game.join("Vesper")
    complaints = gm.page.evaluate(OTHER_FOUNDRIES, "^(?!play)")
    gm.page.close()
    complaints |= game.gm().page.evaluate(OTHER_FOUNDRIES, "^play")

    assert len(complaints) > 60
    assert [check for check, complaint in complaints.items() if complaint is None] == []
    assert [each for each in complaints.values() if each.startswith("It needs")] == []
    assert complaints["documents.veto"] == "preUpdateActor: expected 0, found 3"


@pytest.mark.parametrize("generation", [13])
@pytest.mark.long
def test_a_run_that_fails_tidies_up_and_its_report_keeps_secrets(start):
    """In French, with the bridge stopped, nobody else online, and no clipboard."""
    game = start(extra_hosts=["lan.test"])
    gm = game.gm(host="lan.test", lang="fr")
    before = contents(game)
    game.bridge.stop()
    gm.expect_light("red")
    game.table.refuse(lambda write: write["type"] == "Combatant")
    gm.page.evaluate(
        """() => { Macro.prototype.execute = () => {
          const code = game.settings.get("epbridge", "code");
          throw new Error(`${code} <b>at</b> ${location.href}, ${game.world.title}, Moth’s player`);
        }}"""
    )

    found, window = run(gm)

    assert {check.split(".")[0] for check in found["failed"]} == {"combat", "windows"}
    assert {check.split(".")[0] for check in found["skipped"]} == {"others", "play"}
    assert contents(game) == before
    report = window.locator("textarea").input_value()
    assert "ÉCHEC windows.macros: … <b>at</b> … …, …\n" in report
    assert [each for each in (game.bridge.code, "lan.test", "Moth") if each in report] == []
    window.get_by_role("button", name="Copier le rapport").click()
    expect(gm.notices).to_contain_text("Le rapport est copié")
    gm.shoot("self-test-failed")


@pytest.mark.parametrize("generation", [14])
def test_what_a_reload_leaves_behind_is_removed(game):
    gm = game.gm()
    before = contents(game)
    game.table.hold(lambda write: write["type"] == "Item")
    begin(gm)
    game.table.wait_held()
    assert contents(game)["actors"] and len(contents(game)["scenes"]) == 2

    gm.reload()
    game.table.discard()

    gm.page.wait_for_function("game.actors.size === 0")
    assert contents(game) == before
