"""The self-test: it passes on the practice table, fails where Foundry differs, and tidies up."""

import pytest
from playwright.sync_api import expect

from support.world import user_id

RUN_MS = 180_000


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
    forgive(gm, '"self-test"', "self-test is not")
    rows = window.locator("li:not([data-status=passed])").all()
    found = {"failed": {}, "skipped": {}}
    for row in rows:
        detail = row.locator("small").inner_text()
        found[row.get_attribute("data-status")][row.get_attribute("data-key")] = detail
    return found, window


def forgive(screen, *expected):
    screen.errors[:] = [e for e in screen.errors if not any(each in e for each in expected)]


def contents(game):
    """The world, less the two marks that any play leaves: the journal's head and a used hotbar."""
    world = game.table.world()
    world["settings"].pop("epbridge.head", None)
    for user in world["users"]:
        user.setdefault("hotbar", {})
    return world


def test_every_check_passes_and_the_world_is_as_it_was(game):
    gm, player = game.gm(), game.join("Vesper")
    gm.context.grant_permissions(["clipboard-read", "clipboard-write"])
    game.bridge.script({"actor0.attack": [99, 24], "target0.defense": [71, 71]})
    before, storage = contents(game), gm.page.evaluate("Object.keys(localStorage).sort()")

    found, window = run(gm)

    assert found == {"failed": {}, "skipped": {}}
    assert contents(game) == before
    assert gm.page.evaluate("Object.keys(localStorage).sort()") == storage
    assert gm.page.evaluate("canvas.scene.name") == "Dock"
    assert [face for name, face in game.bridge.rolled() if name == "actor0.attack"] == [99, 24]
    expect(player.open_tab("settings")).not_to_contain_text("self-test")
    window.get_by_text("Checks that passed").click()
    expect(window).not_to_contain_text("EPBRIDGE.")
    window.get_by_role("button", name="Copy the report").click()
    expect(gm.notices).to_contain_text("The report is copied")
    report = gm.page.evaluate("navigator.clipboard.readText()")
    assert "0 failed, 0 skipped" in report and "ok play.undo" in report
    gm.shoot("self-test")
