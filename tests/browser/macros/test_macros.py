"""The hotbar, the /ep command and the API for macros."""

import pytest
from playwright.sync_api import expect

from support.browser.world import firefight, ident, named

API = "game.modules.get('epbridge').api"


@pytest.fixture
def world():
    world = firefight()
    named(world["users"], "Vesper’s player")["character"] = ident("Vesper")
    return world


def test_a_skill_and_a_weapon_drag_to_the_hotbar(game):
    game.gm()
    player, sheet = game.player("Vesper")
    sheet.get_by_role("button", name="Perception").drag_to(player.slot(1))
    sheet.get_by_role("button", name="Medium Pistol", exact=True).drag_to(player.slot(2))
    expect(player.slot(2).locator("img")).to_have_count(1)
    sheet.get_by_role("button", name="Close").click()

    expect(player.new_card(player.slot(1).click)).to_contain_text("Perception 50")
    player.target("Guard 3")
    expect(player.new_card(player.slot(2).click)).to_contain_text("Medium Pistol")
    player.expect_state("Vesper", spent=1)


def test_one_guards_macro_fires_whichever_guard_is_selected(game):
    gm = game.gm()
    sheet = gm.open_sheet("Guard 1")
    sheet.get_by_role("button", name="Medium Pistol", exact=True).drag_to(gm.slot(1))
    expect(gm.slot(1).locator("img")).to_have_count(1)
    sheet.get_by_role("button", name="Close").click()
    gm.target("Vesper")
    gm.select("Guard 2")

    gm.new_card(gm.slot(1).click)

    gm.expect_state("Guard 2", spent=1)
    gm.expect_state("Guard 1", spent=0)


def test_the_command_rolls_fires_and_deals_damage_in_either_language(game):
    gm, player = game.gm(), game.join("Vesper", lang="fr")

    def card(screen, line):
        return screen.new_card(lambda: screen.say(line))

    expect(card(player, "/ep jet ESQUIVE +20 − 5")).to_contain_text("Difficulté 55")
    expect(card(player, "/EP  roll   reflexes")).to_contain_text("RÉF × 3 45")
    expect(card(player, "/ep jet VOL")).to_contain_text("VOL × 3")
    expect(card(player, "/ep jet vol")).to_contain_text("Vol, par défaut")
    player.target("Guard 3")
    expect(card(player, "/ep tir")).to_contain_text("Medium Pistol")
    player.say("/ep jet percep +10 ?")
    expect(player.dialog).to_contain_text("61 % de chances")

    gm.select("Guard 1", "Guard 2")
    card(gm, "/ep damage 2d10 + 1 energy AP -2")
    gm.expect_state("Guard 2", damage=7, wounds=1)


def test_a_mistaken_command_says_why_and_rolls_nothing(game):
    gm, player = game.gm(), game.join("Vesper")
    mistakes = [
        (player, "/ep", "/ep roll Perception"),
        (player, "/ep roll <b>jug</b>", "No skill or aptitude is called “<b>jug</b>”"),
        (player, "/ep roll weapons", "Beam Weapons, Kinetic Weapons"),
        (player, "/ep fire cannon", "Vesper has: Medium Pistol, Unarmed"),
        (player, "/ep damage 5", "Select the tokens"),
        (gm, "/ep roll fray", "Select a token first"),
    ]
    for screen, line, answer in mistakes:
        screen.say(line)
        expect(screen.notices).to_contain_text(answer)

    assert (game.bridge.rolled(), gm.messages.count()) == ([], 0)


def test_the_api_says_whether_the_action_was_carried_out(game):
    gm, player = game.gm(), game.join("Vesper")
    moth = f"Actor.{ident('Moth')}"

    assert gm.page.evaluate(f"{API}.roll('WIL', {{actor: '{moth}', modifier: -10}})") is True
    assert gm.on_actor("Guard 1", f"(actor) => {API}.damage(9, {{actor, kind: 'direct'}})") is True
    assert player.page.evaluate(f"{API}.damage(9, {{actor: '{moth}'}})") is False
    assert player.page.evaluate(f"{API}.roll('fray', {{actor: 'Actor.nobody'}})") is False

    expect(gm.cards.first).to_contain_text("Target number 35")
    gm.expect_state("Guard 1", damage=9)
    gm.expect_state("Moth", damage=0)
