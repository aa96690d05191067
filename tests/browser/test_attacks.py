"""Shots and blows, within the evening's budgets of clicks."""

import pytest
from playwright.sync_api import expect

from support.world import firefight

HIT = {
    "actor0.attack": [24],
    "target0.defense": [71],
    "target0.damage.0": [6],
    "target0.damage.1": [7],
}


@pytest.fixture
def world():
    return firefight()


def counting(*screens):
    for screen in screens:
        screen.count_gestures()


def part(card, name):
    return card.get_by_role("region", name=name, exact=True)


def test_a_shot_takes_two_clicks_and_none_of_the_gms(game, bridge):
    """Step 7: EP-ATK-1 to 8, EP-RNG-1, EP-MOD-3, EP-DMG-4."""
    gm, (vesper, sheet) = game.gm(), game.player("Vesper")
    bridge.script(HIT | {"target0.knockdown": [80]})
    counting(gm, vesper)

    vesper.target("Guard 3")
    card = vesper.fire(sheet)

    assert (vesper.gestures(), gm.gestures()) == (2, 0)
    expect(card.locator(".ep-headline")).to_have_text("Vesper hits Guard 3: Wounded, Knocked down")
    expect(part(card, "Vesper")).to_contain_text("Target 50")
    expect(part(card, "Vesper")).to_contain_text("Medium range, 22.1 m")
    expect(part(gm.cards.first, "Guard 3")).to_contain_text("9 damage")
    expect(part(card, "Guard 3")).not_to_contain_text("damage")
    expect(part(card, "Guard 3")).not_to_contain_text("Fray")
    vesper.expect_state("Guard 3", damage=9, wounds=1, bar=21)
    vesper.expect_icons("Guard 3", "knocked_down")
    vesper.expect_state("Guard 2", damage=0)
    expect(sheet.get_by_role("button", name="Reload Medium Pistol")).to_contain_text("11/12")
    vesper.shoot("attack-player")
    gm.open_hud("Guard 1")
    gm.shoot("attack-gm")


def test_a_burst_shows_its_chance_offers_the_second_and_is_remembered(game, bridge):
    """Step 8: EP-FIRE-3 and 6."""
    _, (kestrel, sheet) = game.gm(), game.player("Kestrel")
    bridge.script({"actor0.attack": [87, 87, 87]})
    kestrel.count_gestures()

    kestrel.target("Guard 1")
    dialog = kestrel.open_attack(sheet, "Submachine Gun")
    dialog.get_by_role("radio", name="Burst").check()
    dialog.get_by_role("radio", name="Moderate").check()
    expect(dialog).to_contain_text("41% chance of success")
    expect(dialog).not_to_contain_text("to wound")
    kestrel.shoot("attack-dialog-player")
    first = kestrel.new_card(dialog.get_by_role("button", name="Attack", exact=True).click)

    assert kestrel.gestures() == 5
    kestrel.expect_state("Kestrel", spent=3)
    kestrel.target("Guard 2")
    kestrel.count_gestures()
    second = kestrel.new_card(first.get_by_role("button", name="Second burst").click)

    assert kestrel.gestures() == 1
    expect(second).to_contain_text("Target 20")
    expect(kestrel.cards.get_by_role("button", name="Second burst")).to_have_count(0)
    third = kestrel.fire(sheet, "Submachine Gun")
    expect(third.locator(".ep-title")).to_have_text("Submachine Gun, Burst")
    expect(third).to_contain_text("Target 60")
    kestrel.expect_state("Kestrel", spent=9)


def test_a_melee_blow_shocks_and_the_shock_wears_off_by_hand(game, bridge, world):
    """EP-SPEC-6. The guard parries with nothing, so he rolls his whole Fray."""
    gm, (kestrel, sheet) = game.gm(), game.player("Kestrel")
    gm.page.evaluate("canvas.scene.tokens.getName('Kestrel').update({x: 700, y: 200})")
    bridge.script(HIT | {"target0.shock": [20]})
    kestrel.target("Guard 1")

    card = kestrel.fire(sheet, "Shock Baton")

    expect(card).to_contain_text("Jolted")
    expect(part(gm.cards.first, "Guard 1")).to_contain_text("Target number 40")
    gm.expect_icons("Guard 1", "jolted")
    assert gm.on_actor("Guard 1", "(actor) => actor.system.derived.ticks")
    for turn in range(1, 5):
        gm.open_hud("Guard 1").get_by_role("button", name="Let a turn pass").click()
        gm.page.wait_for_function(
            "(age) => Object.values(canvas.scene.tokens.getName('Guard 1').actor.system.conditions)"
            ".some((entry) => entry.age === age)",
            arg=turn,
        )
        # The first turn changes nothing that is worth a card.
        expect(gm.cards).to_have_count(turn)
    expect(gm.cards.last).to_contain_text("Over: Jolted")
    gm.expect_icons("Guard 1")
