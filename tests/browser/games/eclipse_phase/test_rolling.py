"""Tests rolled from the sheet: the card, the dialog, opposition, teamwork and Moxie."""

import re

import pytest
from playwright.sync_api import expect

from support.browser.world import named


def test_one_click_gives_everyone_an_explained_card_in_their_own_language(game):
    gm, (player, sheet), other = game.gm(), game.player("Vesper"), game.join("Moth", lang="fr")
    gm.edit("Vesper", {"system.traumas": 1})
    expect(sheet).to_contain_text("1 trauma −10")
    game.bridge.script({"actor0.roll": [34]})
    player.count_gestures()

    player.roll(sheet, "Perception")

    for screen in (gm, player):
        expect(screen.cards.locator(".ep-roll")).to_have_text("34")
        expect(screen.cards.locator(".ep-term")).to_have_text(["Perception 50", "1 trauma −10"])
        expect(screen.cards.locator(".ep-sum")).to_have_text("Target number 40")
        expect(screen.cards).to_contain_text(re.compile("Success.*Margin of success 34", re.DOTALL))
    expect(other.cards).to_contain_text(re.compile("Réussite.*Marge de Réussite 34", re.DOTALL))
    expect(other.cards.get_by_role("button")).to_have_count(0)
    assert player.gestures() == 1
    player.shoot("test")


def test_an_aptitude_rolls_three_times_its_value_and_an_untrained_skill_defaults(game):
    game.gm()
    player, sheet = game.player("Vesper")

    player.roll(sheet, "Willpower")
    expect(player.cards.locator(".ep-term")).to_have_text(["WIL × 3 45"])
    player.roll(sheet, "Climbing")
    expect(player.cards.nth(1)).to_contain_text("Climbing, by default on SOM 15")
    player.roll(sheet, "Demolitions")

    expect(player.notices).to_contain_text("Demolitions cannot be used untrained")
    assert len(game.bridge.rolled()) == 2


def test_the_dialog_shows_the_chance_and_the_card_gives_each_reason(game):
    game.gm()
    player, sheet = game.player("Vesper")
    dialog = player.open_options(sheet, "Deception")
    expect(dialog).to_contain_text("51% chance of success")

    dialog.get_by_label("Difficulty").select_option("challenging")
    dialog.get_by_label("Modifier", exact=True).press_sequentially("-5")
    dialog.get_by_label("Reason").fill("<b>Noise</b> [[1d6]]")
    dialog.get_by_label("Specialisation: Bluffing").check()
    dialog.get_by_role("checkbox", name="Moth").check()
    dialog.get_by_text("More options").click()
    dialog.get_by_label("Task time").fill("60")
    dialog.get_by_label("Extra time").fill("30")
    expect(dialog).to_contain_text("56% chance of success")
    player.shoot("test-dialog")
    game.bridge.script({"actor0.roll": [21]})
    dialog.get_by_role("button", name="Roll", exact=True).click()

    expect(player.cards.locator(".ep-term")).to_have_text(
        [
            "Deception 50",
            "Challenging −20",
            "<b>Noise</b> [[1d6]] −5",
            "Specialisation: Bluffing +10",
            "Help from Moth +10",
            "Extra time +10",
        ]
    )
    expect(player.cards).to_contain_text("Takes 1 h 12 min")
    expect(dialog).to_have_count(0)


def test_a_lie_names_the_winner_and_both_helpers_and_hides_the_fixers_skill(game):
    gm, (player, sheet) = game.gm(), game.player("Vesper")
    game.bridge.script({"actor0.roll": [45, 68], "target0.roll": [23, 12]})
    player.count_gestures()

    player.target("Fixer")
    player.roll(sheet, "Deception")

    expect(player.cards.locator(".ep-title")).to_have_text("Deception against Kinesics")
    expect(player.cards.locator(".ep-headline")).to_have_text("Vesper wins against Fixer")
    assert player.gestures() == 2
    expect(gm.cards.get_by_role("region", name="Fixer")).to_contain_text("Kinesics 37")
    expect(player.cards.get_by_role("region", name="Fixer")).to_have_text("23 Fixer Success")

    player.count_gestures()
    sheet.get_by_role("button", name="Moth").click()
    sheet.get_by_role("button", name="Kestrel").click()
    player.roll(sheet, "Deception")

    expect(player.cards.nth(1).locator(".ep-term")).to_have_text(
        ["Deception 50", "Help from Moth +10", "Help from Kestrel +10"]
    )
    expect(player.cards.nth(1)).to_contain_text("Vesper wins against Fixer")
    assert player.gestures() == 3
    expect(sheet.locator("[aria-pressed=true]")).to_have_count(0)
    gm.shoot("opposed")


def test_the_odds_against_an_opponent_are_shown_only_as_the_table_allows(game):
    gm, (player, sheet) = game.gm(), game.player("Vesper")
    player.target("Fixer")

    def forecast(odds):
        gm.page.evaluate("(odds) => game.settings.set('epbridge', 'odds', odds)", odds)
        dialog = player.open_options(sheet, "Deception")
        expect(dialog.locator(".ep-sum")).to_have_text("Target number 50")
        text = dialog.locator(".ep-forecast").inner_text()
        player.shoot(f"odds-{odds}")
        dialog.get_by_role("button", name="Close").click()
        expect(dialog).to_have_count(0)
        return re.findall(r"\d+%", text)

    assert (forecast("none"), forecast("own"), forecast("full")) == ([], ["51%"], ["51%", "43%"])


def test_the_gm_rolls_for_the_party_and_players_get_no_sign(game):
    gm, player = game.gm(), game.join("Vesper")
    rolls = dict(enumerate((12, 55, 99, 40)))
    game.bridge.script({f"actor{n}.roll": [roll] for n, roll in rolls.items()})
    gm.count_gestures()

    gm.light.get_by_role("button", name="Roll for the party").click()
    gm.dialog.get_by_role("button", name="Roll", exact=True).click()

    expect(gm.cards.locator(".ep-part-head")).to_have_text(
        [
            "12 Vesper Success",
            "55 Moth Critical failure",
            "99 Kestrel Critical failure",
            "40 Tallow Success",
        ]
    )
    assert gm.gestures() <= 3
    player.page.wait_for_function("game.messages.size === 1")
    assert player.page.evaluate("game.messages.contents[0].rolls") == []
    assert (player.messages.count(), player.sounds()) == (0, [])
    gm.shoot("party")


def test_the_gm_rolls_for_selected_tokens_from_the_map(game):
    gm = game.gm()
    gm.select("Guard 1", "Guard 2")
    gm.open_hud("Guard 2").get_by_role("button", name="Roll a test").click()

    gm.dialog.get_by_label("Skill", exact=False).first.select_option("fray")
    gm.dialog.get_by_role("button", name="Roll", exact=True).click()

    expect(gm.cards.locator(".ep-name")).to_have_text(["Guard 1", "Guard 2"])
    expect(gm.cards.locator(".ep-sum")).to_have_text(["Target number 40"] * 2)


def test_moxie_says_what_it_would_change_costs_one_point_and_comes_back_on_undo(game):
    gm, (player, sheet) = game.gm(), game.player("Vesper")
    game.bridge.script({"actor0.roll": [72]})
    player.roll(sheet, "Perception")
    expect(player.cards.get_by_role("button")).to_have_text(
        ["Moxie: flip to 27 Success, margin 27"]
    )

    player.cards.get_by_role("button").dblclick()

    expect(gm.cards.locator(".ep-part-head")).to_have_text("27 Vesper Success")
    expect(player.cards).to_contain_text("Moxie: flipped from 72")
    expect(player.cards.get_by_role("button")).to_have_count(0)
    expect(sheet.get_by_label("Moxie")).to_have_value("1")
    assert game.bridge.rolled() == [("actor0.roll", 72)]

    gm.cards.get_by_role("button", name="Undo").click()
    expect(player.cards).to_contain_text("Undone")
    expect(sheet.get_by_label("Moxie")).to_have_value("2")


def test_moxie_before_the_roll_strikes_out_the_penalty_and_an_empty_pool_is_refused(start, world):
    named(world["actors"], "Vesper")["system"]["moxie"]["value"] = 1
    game = start()
    game.gm()
    player, sheet = game.player("Vesper")
    game.bridge.script({"actor0.roll": [72, 45]})
    player.roll(sheet, "Perception")
    expect(player.cards).to_have_count(1)

    dialog = player.open_options(sheet, "Perception")
    dialog.get_by_label("Difficulty").select_option("hard")
    dialog.get_by_label("Moxie: ignore modifiers").check()
    dialog.get_by_role("button", name="Roll", exact=True).click()

    expect(player.cards.nth(1).locator(".ep-dropped")).to_have_text("Hard −30")
    expect(player.cards.nth(1).locator(".ep-verdict")).to_have_text("Success")
    player.cards.first.get_by_role("button", name="flip").click()
    expect(player.notices).to_contain_text("Vesper has too little Moxie left")
    expect(player.cards.first.locator(".ep-roll")).to_have_text("72")


@pytest.mark.long
def test_doubles_are_critical_99_always_fails_and_00_always_succeeds(game):
    gm, (player, sheet) = game.gm(), game.player("Vesper")

    def roll(face, skill="Perception"):
        game.bridge.script({"actor0.roll": [face]})
        return player.new_card(lambda: player.roll(sheet, skill)).locator(".ep-part-head").first

    expect(roll(50)).to_have_text("50 Vesper Success")
    expect(roll(51)).to_have_text("51 Vesper Failure")
    expect(roll(44)).to_have_text("44 Vesper Critical success")

    gm.edit("Vesper", {"system.skills.perception.override": 120})
    expect(roll(99)).to_have_text("99 Vesper Critical failure")

    gm.edit("Vesper", {"system.skills.perception.override": 0, "system.traumas": 2})
    expect(roll(0)).to_have_text("00 Vesper Critical success")
    expect(player.cards.last).to_contain_text("Target number −20")

    gm.edit("Vesper", {"system.traumas": 0})
    gm.edit("Fixer", {"system.skills.kinesics.points": 40})
    player.target("Fixer")
    game.bridge.script({"target0.roll": [42]})
    expect(roll(42, "Deception")).to_have_text("42 Vesper Success")
    expect(player.cards.last.locator(".ep-headline")).to_have_text(
        "Deadlock between Vesper and Fixer"
    )


def test_the_keyboard_goes_back_to_the_map_after_a_click_and_a_held_key_rolls_once(game):
    game.gm()
    player, sheet = game.player("Vesper")
    player.roll(sheet, "Perception")
    expect(player.cards).to_have_count(1)
    player.token("Fixer").hover()
    player.page.keyboard.press("t")
    expect(sheet).to_contain_text("Target: Fixer")

    fray = sheet.get_by_role("button", name="Fray")
    fray.focus()
    for _ in range(3):
        player.page.keyboard.down("Enter")
        expect(player.cards).to_have_count(2)
        expect(fray).to_be_enabled()
    player.page.keyboard.up("Enter")
    player.roll(sheet, "Willpower")

    expect(player.cards.locator(".ep-title")).to_have_text(["Perception", "Fray", "WIL × 3"])
