"""A target that is left over, or has no sheet, never changes unannounced who is acted on."""

import pytest
from playwright.sync_api import expect

from support.browser.game import button, expect_told, part
from support.browser.world import campaign, ident, named

pytestmark = pytest.mark.parametrize("generation", [14])


@pytest.fixture
def world():
    return campaign()


def test_a_leftover_target_is_neither_the_monitor_nor_the_patient(game, bridge):
    game.gm()
    moth, sheet = game.player("Moth")
    bridge.script({"actor0.roll": [21], "actor0.duel0": [20], "system.duel0": [10]})
    moth.target("Guard 1")

    button(sheet, "Hack…").click()
    moth.dialog.get_by_label("System", exact=True).fill("Doors")
    moth.dialog.get_by_label("The monitor’s Infosec").fill("40")
    expect(moth.submit()).not_to_contain_text("Guard 1")
    button(sheet, "Doors Spotted").click()
    moth.dialog.get_by_label("Operation").select_option("wipe")
    moth.shoot("hack-dialog")
    card = moth.submit()
    expect(part(card, "Doors")).to_be_visible()
    expect(card).not_to_contain_text("Guard 1")

    moth.edit("Moth", {f"system.bodies.{ident('morph')}.damage": 3})
    sheet.get_by_role("button", name="Treat", exact=True).click()
    expect(moth.dialog.get_by_label("Patient")).to_contain_text("Target: Guard 1")
    moth.dialog.get_by_label("Patient").select_option(label="Yourself")
    expect(moth.submit()).not_to_contain_text("Guard 1")


def test_a_token_with_no_actor_is_shot_at_its_range_and_named_when_left_out(start, world):
    named(world["scenes"][0]["tokens"], "Guard 3").update(name="Fuel drum", actorId=None)
    game = start()
    game.gm()
    vesper, sheet = game.player("Vesper")
    vesper.target("Fuel drum")

    expect(vesper.fire(sheet)).to_contain_text("Medium range, 22.1 m")
    expect(vesper.notices).to_contain_text("Fuel drum has no Eclipse Phase sheet")
    expect(vesper.open_attack(sheet)).to_contain_text("Fuel drum has no")
    expect(vesper.submit()).to_contain_text("Medium range, 22.1 m")

    for name in ("Deception", "Treat", "Psychic Stab"):
        button(sheet, name).click()
        expect(vesper.dialog).to_contain_text("for want of an Eclipse Phase sheet: Fuel drum")
        vesper.dialog.locator("[data-action=close]").click()
    expect(vesper.cards).to_have_count(2)


def test_a_remedy_keeps_the_audience_of_its_dialog(game):
    gm, vesper = game.gm(), game.join("Vesper")
    pistol = gm.on_actor("Guard 1", "(actor) => actor.items.find((item) => item.system.dv).id")
    gm.edit("Guard 1", {f"system.gear.{pistol}.spent": 12})

    dialog = gm.open_attack(gm.open_hud("Guard 1"))
    dialog.locator("[name=mode]").select_option("secret")
    expect(gm.new_card(button(dialog, "Reload").click)).to_contain_text("Reloads")

    game.settle()
    expect(vesper.messages).to_have_count(0)


def test_a_blast_is_amended_to_who_smothered_it(game, bridge):
    """EP-AREA-7: the grenade lies between Guard 1 and Guard 2."""
    gm, (kestrel, sheet) = game.gm(), game.player("Kestrel")
    bridge.script({"actor0.roll": [0], "hero.smother": [0]})
    kestrel.open_attack(sheet, "Frag").get_by_label("Trigger").select_option("signal")
    kestrel.dialog.locator(".ep-main").click()
    kestrel.new_card(lambda: kestrel.click_map(950, 250))
    gm.target("Guard 1")

    button(gm.cards, "Smother it").click()
    gm.dialog.get_by_label("Who goes for it").select_option(label="Guard 1")
    gm.shoot("detonate-dialog")
    blast = gm.submit()
    expect_told(blast, "Smothers it", "Lying on it")
    gm.expect_state("Guard 2", damage=0)

    gm.amend(blast, lambda d: d.get_by_label("Who goes for it").select_option(label="Guard 2"))
    gm.expect_state("Guard 1", damage=0)
    assert gm.state("Guard 2")["damage"] > 0

    gm.amend(blast, lambda dialog: dialog.get_by_role("radio", name="Detonate").check())
    expect(blast).not_to_contain_text("Smothers it")
    game.settle()
    assert gm.state("Guard 1")["damage"] == gm.state("Guard 2")["damage"] > 0
