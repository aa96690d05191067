"""How long a card's buttons last, whom they go at, and who sees what they start."""

import pytest
from playwright.sync_api import expect

from support.tracker import Tracker
from support.world import HIT, arm, firefight, named

MISS = HIT | {"actor0.attack": [72]}


@pytest.fixture
def world():
    return firefight()


def offer(card, name):
    return card.get_by_role("button", name=name)


def modes(screen):
    return screen.page.evaluate(
        "game.messages.map((message) => JSON.parse(message.flags.epbridge.card).mode)"
    )


def test_a_second_shot_and_moxie_last_for_the_action_that_offered_them(game, bridge):
    tracker, (moth, sheet) = Tracker(game.gm()), game.player("Moth")
    tracker.enlist("Moth", "Tallow")
    tracker.press("Begin combat")
    tracker.expect(1, 1, "Moth")
    bridge.script(MISS)
    moth.target("Guard 2")
    card = moth.fire(sheet)
    second, moxie = offer(card, "Second shot"), offer(card, "Moxie: flip to 27")

    tracker.press("Moxie: go first", "Moth")
    expect(moth.cards.last).to_contain_text("Acts first")
    moth.new_card(lambda: moth.roll(sheet, "Perception"))
    expect(second).to_be_visible()
    expect(moxie).to_be_visible()

    tracker.next(1, 1, "Tallow")
    expect(second).to_have_count(0)
    expect(moxie).to_have_count(0)
    # As if the click had been on its way.
    card.locator("[data-choice=flip]").dispatch_event("click")
    expect(moth.notices).to_contain_text("too late")
    moth.reload()
    expect(card).to_contain_text("Moth misses Guard 2")
    expect(second).to_have_count(0)

    tracker.press("Previous turn")
    expect(moxie).to_be_visible()
    moth.target("Guard 1")
    expect(second).to_have_text("Second shot → Guard 1")
    moth.shoot("second-shot")
    moth.target()
    expect(moth.new_card(second.click)).to_contain_text("Guard 2")
    expect(moxie).to_have_count(0)


def test_a_secret_second_shot_keeps_its_target_and_its_audience_through_a_reload(game, bridge):
    gm, player = game.gm(), game.join("Vesper")
    weapon = gm.on_actor("Guard 3", "(actor) => actor.items.getName('Medium Pistol').id")
    gm.edit("Guard 3", {f"system.gear.{weapon}.spent": 11})
    bridge.script({"actor0.attack": [90, 90, 90]})
    gm.target("Fixer")
    dialog = gm.open_attack(gm.open_sheet("Guard 3"))
    dialog.locator("[name=mode]").select_option("secret")
    card = gm.submit()
    gm.target()

    offer(card, "Second shot").click()
    gm.new_card(offer(gm.dialog, "Reload").click)
    expect(gm.dialog).to_contain_text("Fixer")
    anew = gm.submit()
    second = gm.new_card(offer(anew, "Second shot").click)

    expect(second).to_contain_text("Guard 3 misses Fixer")
    assert modes(gm) == ["secret"] * 4
    game.settle()
    expect(player.messages).to_have_count(0)


def test_a_blind_shot_offers_a_second_that_is_blind_too(game, bridge):
    gm, (vesper, sheet) = game.gm(), game.player("Vesper")
    vesper.target("Guard 3")
    vesper.open_attack(sheet).locator("[name=mode]").select_option("blind")
    card = gm.new_card(vesper.dialog.get_by_role("button", name="Attack", exact=True).click)
    expect(offer(card, "Second shot")).to_be_visible()
    expect(offer(vesper.messages, "Second shot")).to_be_visible()
    vesper.shoot("second-shot-blind")

    gm.new_card(offer(vesper.messages, "Second shot").click)

    assert modes(gm) == ["blind", "blind"]
    expect(offer(vesper.messages, "Second shot")).to_have_count(0)
    expect(vesper.cards).to_have_count(0)


def test_a_whispered_grenade_waits_for_turns_and_goes_off_beside_a_large_token(start, world):
    named(world["scenes"][0]["tokens"], "Guard 1").update(x=700, y=100, width=5, height=2)
    game = start()
    tracker, (kestrel, sheet) = Tracker(game.gm()), game.player("Kestrel")
    tracker.enlist("Kestrel")
    tracker.press("Begin combat")
    tracker.expect(1, 1, "Kestrel")
    dialog = kestrel.open_attack(sheet, "Frag")
    dialog.get_by_label("Trigger").select_option("signal")
    dialog.locator("[name=mode]").select_option("gm")
    dialog.get_by_role("button", name="Attack", exact=True).click()
    expect(kestrel.page.locator("#epbridge-aim")).to_be_visible()
    card = kestrel.new_card(lambda: kestrel.click_map(650, 330))
    tracker.next(2, 1, "Kestrel")
    expect(kestrel.cards).to_have_count(3)

    kestrel.new_card(offer(card, "Detonate").click)

    # 1.2 m from its corner, and 6.5 m from its centre.
    kestrel.expect_state("Guard 1", damage=15)
    assert modes(kestrel)[-1] == "gm"


def test_a_missile_on_a_signal_outlasts_its_second_shot_and_that_action(start, world):
    arm(named(world["actors"], "Kestrel"), "seeker-pistol-micromissile", seeker_weapons=60)
    game = start()
    tracker, (kestrel, sheet) = Tracker(game.gm()), game.player("Kestrel")
    tracker.enlist("Kestrel")
    tracker.press("Begin combat")
    tracker.expect(1, 1, "Kestrel")
    dialog = kestrel.open_attack(sheet, "Seeker")
    dialog.get_by_label("Trigger").select_option("signal")

    def fire(button):
        button.click()
        expect(kestrel.page.locator("#epbridge-aim")).to_be_visible()
        return kestrel.new_card(lambda: kestrel.click_map(650, 330))

    card = fire(dialog.get_by_role("button", name="Attack", exact=True))
    fire(offer(card, "Second shot"))
    expect(offer(card, "Second shot")).to_have_count(0)
    tracker.next(2, 1, "Kestrel")
    expect(kestrel.cards).to_have_count(4)
    kestrel.new_card(offer(card, "Detonate").click)

    expect(offer(card, "Detonate")).to_have_count(0)


def test_suppression_fires_on_arrivals_until_the_shooters_next_action(game):
    tracker, (kestrel, sheet) = Tracker(game.gm()), game.player("Kestrel")
    tracker.enlist("Kestrel", "Guard 1")
    kestrel.edit("Kestrel", {"system.overrides.initiative": 20})
    tracker.press("Begin combat")
    tracker.expect(1, 1, "Kestrel")
    dialog = kestrel.open_attack(sheet, "Submachine Gun")
    dialog.get_by_role("radio", name="Suppression").check()
    dialog.get_by_role("button", name="Attack", exact=True).click()
    expect(kestrel.page.locator("#epbridge-aim")).to_be_visible()
    kestrel.new_card(lambda: kestrel.click_map(150, 750))
    again = offer(kestrel.cards, "Fire on a target who enters")

    tracker.next(1, 1, "Guard 1")
    kestrel.new_card(lambda: kestrel.roll(sheet, "Perception"))
    expect(again).to_be_visible()

    tracker.next(2, 1, "Kestrel")
    expect(again).to_have_count(0)
