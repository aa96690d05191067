"""The module's windows, panels and tokens among Foundry's own, on a laptop's screen."""

import pytest
from playwright.sync_api import expect

from support.browser.accessibility import LAPTOP
from support.browser.layout import is_on_a_laptop, unreachable
from support.browser.moonlight import demo_world, sit
from support.browser.world import firefight

ROTATION = "(image) => getComputedStyle(image).rotate"


@pytest.fixture
def world():
    return firefight()


def test_a_dialog_that_grows_keeps_its_main_button_on_screen(game):
    gm = game.gm(viewport=LAPTOP)
    dialog = gm.open_options(gm.open_sheet("Vesper"), "Perception")
    expect(dialog.locator(".ep-forecast")).to_contain_text("%")

    dialog.get_by_text("More options").click()

    assert is_on_a_laptop(dialog)
    assert unreachable(dialog) == []


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (600, 100),
        *(pytest.param(*corner, marks=pytest.mark.long) for corner in ((200, 600), (1200, 600))),
    ],
)
def test_every_button_of_a_tokens_menu_can_be_reached(game, x, y):
    gm = game.gm(viewport=LAPTOP)
    gm.on_actor("Vesper", "(a, to) => a.getActiveTokens()[0].document.update(to)", {"x": x, "y": y})

    hud = gm.open_hud("Vesper")

    expect(hud.get_by_role("button", name="Deal damage")).to_be_visible()
    assert unreachable(hud) == []


def test_a_moonlight_tokens_conditions_leave_foundrys_status_icons_clear(start):
    gm = sit(start(demo_world()), "MJ")
    gm.page.set_viewport_size(LAPTOP)
    hud = gm.open_hud("Vesper")

    hud.locator("[data-action=togglePalette]").click()

    expect(hud.locator(".palette")).to_be_visible()
    assert unreachable(hud) == []


def test_a_portrait_stays_upright_until_the_gm_lets_it_turn(game):
    gm = game.gm()
    portrait = gm.token("Vesper").locator(".portrait")
    token = "canvas.scene.tokens.getName('Vesper')"

    gm.select("Vesper")
    gm.page.keyboard.press("ArrowUp")
    gm.page.wait_for_function(f"{token}.rotation === 180")
    assert portrait.evaluate(ROTATION) == "0deg"

    gm.page.evaluate(f"{token}.update({{lockRotation: false}}).then(() => {{}})")
    gm.page.keyboard.press("ArrowRight")
    gm.page.wait_for_function(f"{token}.rotation === 270")
    assert portrait.evaluate(ROTATION) == "270deg"

    for is_locked in (True, False):
        gm.edit("Fixer", {"prototypeToken.lockRotation": is_locked})
    gm.place_token("Fixer")
    moved = "canvas.scene.tokens.contents.at(-1).update({x: 600})"
    assert gm.page.evaluate(f"{moved}.then((token) => token.lockRotation)") is False

    made = "Actor.create({name: 'New', type: 'epbridge.npc'})"
    assert gm.page.evaluate(f"{made}.then((actor) => actor.prototypeToken.lockRotation)")


def test_nothing_covers_the_light_or_its_advice(game):
    moth = game.join("Moth", viewport=LAPTOP)
    expect(moth.light.locator(".ep-remedy")).to_be_visible()
    sheet = moth.open_sheet("Moth")
    moth.open_options(sheet, "Perception").get_by_text("More options").click()
    moth.on_actor("Moth", "(actor) => void actor.sheet.setPosition({left: 380, top: 0})")
    moth.page.evaluate("void ui.notifications.warn('A notice', {permanent: true})")

    assert unreachable(moth.light, "p") == []
    assert unreachable(moth.notices, "li") == []


def test_a_window_that_is_dragged_under_the_light_can_still_be_closed(game):
    gm = game.join("GM", viewport=LAPTOP, client_settings=game.pairing)
    gm.expect_light("green")
    sheet = gm.open_sheet("Moth")
    close = sheet.locator(".window-header [data-action=close]")
    at, pill = close.bounding_box(), gm.light.locator(".ep-pill").bounding_box()

    gm.page.mouse.move(at["x"] - 100, at["y"] + 5)
    gm.page.mouse.down()
    gm.page.mouse.move(pill["x"] + pill["width"] - 150, pill["y"] + 5, steps=3)
    gm.page.mouse.up()

    assert unreachable(sheet, ".window-header button") == []
    gm.shoot("window-under-the-light")
