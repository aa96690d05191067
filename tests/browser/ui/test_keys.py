"""The module's keys, and a fight that is played with nothing else."""

import pytest
from playwright.sync_api import expect

from support.browser.game import button, expect_told
from support.browser.moonlight import demo_world, press, script, sit
from support.browser.tracker import Tracker
from support.browser.world import HIT, firefight, with_boss

COUNT_CLICKS = "window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)"
FOCUSED = "document.activeElement.ariaLabel ?? document.activeElement.textContent"
TARGETS = "[...game.user.targets].map(({name}) => name)"
SELECTED = "canvas.tokens.controlled.map(({name}) => name)"


@pytest.fixture
def world():
    return with_boss(firefight())


def keys(screen, *presses):
    for each in presses:
        screen.page.keyboard.press(each)


def press_until(screen, key, expression, wanted):
    for _ in range(40):
        if wanted in screen.page.evaluate(expression):
            return
        keys(screen, key)
    raise AssertionError(f"{key} never reached {wanted}.")


def choose(screen, name):
    """Go to a control of the panel that has the focus, and press it."""
    press_until(screen, "Tab", FOCUSED, name)
    keys(screen, "Enter")


def open_menu(screen):
    screen.settle()
    keys(screen, "k")
    expect(screen.page.locator("#token-hud :focus")).to_be_visible()


def test_a_fight_is_played_by_keyboard_alone(start, world, bridge):
    world["settings"]["epbridge.defence"] = "ask"
    game = start()
    gm, vesper = game.gm(), game.join("Vesper")
    tracker, hers = Tracker(gm), Tracker(vesper)
    for screen in (gm, vesper):
        screen.page.evaluate(COUNT_CLICKS)
    for count, name in enumerate(("Vesper", "Guard 1"), 1):
        press_until(gm, "Tab", SELECTED, name)
        open_menu(gm)
        choose(gm, "combat")
        expect(tracker.names).to_have_count(count)
        keys(gm, "Escape")
    gm.settle()
    keys(gm, "Shift+O")
    hers.expect(1, 1, "Vesper")
    gm.page.wait_for_function(f"{SELECTED}.length === 0")
    keys(gm, "x")
    expect_told(gm.notices, "Select one character")

    bridge.script(HIT)
    press_until(vesper, "n", TARGETS, "Guard 1")
    keys(vesper, "x")
    expect(button(gm.prompts, "Fray")).to_be_visible()
    keys(gm, "p", "Enter")
    gm.expect_state("Guard 1", damage=9)
    expect(button(vesper.prompts, "Second shot")).to_be_visible()
    keys(vesper, "l")
    gm.expect_state("Vesper", spent=0)
    keys(vesper, "Shift+O")
    hers.expect(1, 1, "Guard 1")
    keys(vesper, "Shift+O")
    expect_told(vesper.notices, "not your turn")

    bridge.script(HIT)
    press_until(gm, "n", TARGETS, "Vesper")
    keys(gm, "Shift+X")
    expect(gm.dialog.locator(":focus")).to_be_visible()
    keys(gm, "Enter")
    expect(button(vesper.prompts, "Fray")).to_be_visible()
    keys(vesper, "p", "ArrowDown", "ArrowUp", "Enter")
    gm.expect_state("Vesper", damage=15)
    expect(gm.dialog).to_have_count(0)

    press_until(gm, "Tab", SELECTED, "Guard 1")
    keys(gm, "h")
    expect(gm.dialog.locator("[name=amount]")).to_be_focused()
    keys(gm, "1", "2", "Enter")
    gm.expect_state("Guard 1", damage=13)
    expect(gm.dialog).to_have_count(0)
    keys(gm, "Shift+U")
    gm.expect_state("Guard 1", damage=9)
    expect_told(gm.notices, "Undone: ", "Guard 1")
    keys(gm, "j")
    choose(gm, "Delay")
    hers.expect(2, 1, "Vesper")
    keys(gm, "Escape")
    press_until(gm, "Tab", SELECTED, "Vesper")
    gm.settle()
    keys(gm, "Shift+O")
    expect(gm.token("Guard 1")).to_have_attribute("aria-pressed", "true")
    assert [screen.page.evaluate("clicks") for screen in (gm, vesper)] == [0, 0]


def test_the_attack_key_asks_which_weapon_and_a_grenade_is_aimed_by_the_arrows(game, bridge):
    gm, kestrel = game.gm(), game.join("Kestrel")
    bridge.script({"actor0.attack": [12]})
    press_until(kestrel, "n", TARGETS, "Guard 4")
    keys(kestrel, "x")
    expect(kestrel.page.locator("#token-hud .ep-weapon:focus")).to_be_visible()
    kestrel.new_card(lambda: choose(kestrel, "Shredder"))
    keys(kestrel, "Escape")
    expect_told(kestrel.new_card(lambda: keys(kestrel, "x")), "Shredder")

    while kestrel.page.evaluate(TARGETS):
        keys(kestrel, "Shift+N")
    open_menu(kestrel)
    choose(kestrel, "Frag")
    expect(kestrel.page.locator("#epbridge-point-picker")).to_be_visible()
    keys(kestrel, *["ArrowRight"] * 9, "ArrowDown")
    kestrel.shoot("crosshair")
    expect_told(kestrel.new_card(lambda: keys(kestrel, "Enter")), "Guard 5")
    assert gm.page.evaluate("canvas.scene.tokens.getName('Kestrel').x") == 100


@pytest.mark.long
def test_a_key_can_be_changed_and_a_player_has_none_of_the_gms(game):
    gm, moth = game.gm(), game.join("Moth")
    gm.deal(3, "Guard 1")
    gm.page.evaluate("canvas.scene.tokens.getName('Fixer').update({hidden: true}).then(() => {})")
    moth.catch_up()
    keys(moth, "Shift+U", "h", "n")
    assert moth.page.evaluate(TARGETS) == ["Boss"]
    expect(moth.dialog).to_have_count(0)

    box = gm.open_tab("settings").get_by_label("Undo the last card")
    box.press("F8")
    box.blur()
    keys(gm, "Shift+U")
    gm.settle()
    gm.expect_state("Guard 1", damage=3)
    keys(gm, "F8")
    gm.expect_state("Guard 1", damage=0)
    gm.settle()
    keys(gm, "F8")
    expect_told(gm.notices, "no card to undo")

    gm.select("Guard 1", "Guard 2")
    keys(gm, "x")
    expect_told(gm.notices, "Select one character")
    keys(gm, "Shift+I")
    choose(gm, "Stress test")
    expect(gm.dialog).to_be_visible()
    keys(gm, "i", "Escape")
    expect(gm.dialog).to_have_count(0)


def test_in_moonlight_the_keys_open_an_exchange_and_inflict_a_condition(start):
    game = start(demo_world())
    gm, player = sit(game, "MJ"), sit(game, "Vesper")
    keys(player, "x")
    expect_told(player.dialog, "Compétence")
    keys(player, "i", "Escape")
    gm.select("Vesper", "Garde 1")
    gm.page.locator("#scene-controls").get_by_role("button", name="Nouveau conflit").click()
    press(gm.page.locator(".ml-panel"), "Lancer les Réserves")
    expect_told(player.page.locator(".ml-panel"), "7/7")

    script(game, target0=[1, 1, 6])
    keys(player, "x")
    expect(player.dialog.locator(":focus")).to_be_visible()
    keys(player, "Enter")
    expect(gm.page.locator(".scrolling-text")).to_have_text("Réserve −3")

    gm.select()
    keys(gm, "h")
    gm.dialog.get_by_role("checkbox", name="Moth").check()
    gm.shoot("moonlight-inflict")
    expect_told(gm.submit(), "Moth")
