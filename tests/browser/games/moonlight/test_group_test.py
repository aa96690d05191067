"""The GM calls for a test from several characters."""

import pytest
from playwright.sync_api import expect

from support.browser.game import button, expect_told, part
from support.browser.moonlight import demo_world, press, roll, sit

HIDE = "(name) => canvas.scene.tokens.getName(name).update({hidden: true}).then(() => {})"


@pytest.fixture
def world():
    return demo_world()


def test_a_called_test_waits_through_a_reload_and_is_amended_and_undone(game):
    gm, player = sit(game, "MJ"), sit(game, "Vesper", lang="en")
    gm.page.evaluate(HIDE, "Garde 1")
    gm.select("Vesper", "Moth", "Garde 1")

    press(gm.page.locator("#scene-controls"), "Demander un test")
    gm.dialog.get_by_label("Ardu").check()
    expect(gm.dialog.locator(".ep-forecast")).to_contain_text("difficulté 3")
    gm.shoot("moonlight-call-dialog")
    card = roll(gm)

    expect(part(card, "Garde 1")).to_contain_text("2 succès")
    expect(gm.prompts.get_by_role("group", name="Moth")).to_contain_text("Hors ligne")
    player.reload()
    expect_told(player.prompts, "Guts (Arduous)", "3 dice")
    assert "Garde" not in player.cards.last.inner_html() + player.prompts.inner_html()
    player.shoot("moonlight-call-prompt")
    button(player.prompts, "Roll").click()
    expect(part(player.cards.last, "Vesper")).to_contain_text("difficulty 3")

    press(card, "Corriger")
    gm.dialog.get_by_label("Facile").check()
    gm.dialog.locator("[name='draws.0.modifier']").fill("2")
    gm.shoot("moonlight-call-amendment")
    press(gm.dialog, "Corriger")
    expect(part(player.cards.last, "Vesper")).to_contain_text("difficulty 1")
    expect(part(player.cards.last, "Vesper")).to_contain_text("5 successes")
    expect(part(player.cards.last, "Moth")).to_contain_text("Has yet to roll")

    press(card, "Tout annuler")
    expect(gm.prompts).to_have_count(0)


@pytest.mark.long
def test_a_secret_test_is_rolled_for_the_party_and_tells_them_nothing(game):
    gm, player = sit(game, "MJ", lang="en"), sit(game, "Vesper")

    button(gm.light, "Test").click()
    gm.dialog.get_by_label("Who sees it").select_option("secret")
    expect(gm.dialog.get_by_label("Players roll their own")).not_to_be_checked()
    card = gm.submit()

    expect(part(card, "Vesper")).to_contain_text("success")
    game.settle()
    expect(player.cards).to_have_count(0)
    expect(player.prompts).to_have_count(0)


@pytest.mark.long
def test_a_hidden_party_is_told_what_to_roll_and_no_amendment_takes_a_roll_back(game):
    gm, player = sit(game, "MJ"), sit(game, "Vesper")
    for name in ("Vesper", "Moth"):
        gm.page.evaluate(HIDE, name)

    card = gm.new_card(lambda: gm.say("/ep groupe tripes"))

    expect(player.prompts).to_contain_text("Tripes (Moyen)")
    expect(player.cards.last).not_to_contain_text("Moth")
    press(card, "Corriger")
    gm.dialog.locator("[name=called]").uncheck()
    press(gm.dialog, "Corriger")
    expect(part(card, "Moth")).to_contain_text("succès")
    expect(gm.dialog).to_have_count(0)
    press(card, "Corriger")
    expect(gm.dialog.locator("[name=skill]")).to_be_visible()
    expect(gm.dialog.locator("[name=called]")).to_have_count(0)
