"""Tokens on screen: selecting, targeting and the HUD."""

from playwright.sync_api import expect

from practice.sample import heard, run
from support.table import Client

SELECTED = "return canvas.tokens.controlled.map((token) => token.name)"
TARGETED = "return [...game.user.targets].map((token) => token.name)"


def test_each_client_has_its_own_scene_selection_and_targets(gm: Client, alice: Client) -> None:
    gm.select("Guard 2")
    gm.target("Hero", "Guard 2")
    alice.token("Guard 1").click()
    alice.token("Guard 1").click(button="right", click_count=2)

    assert (run(gm, SELECTED), run(gm, TARGETED)) == (["Guard 2"], ["Hero", "Guard 2"])
    assert (run(alice, SELECTED), run(alice, TARGETED)) == ([], ["Guard 1"])
    expect(gm.token("Guard 1").locator(".watchers i")).to_have_count(1)

    gm.view_scene("Vault")

    assert (run(gm, SELECTED), run(gm, TARGETED)) == ([], [])
    assert run(
        gm,
        "return [token('Hero').object, hero.getActiveTokens(), hero.getDependentTokens().length]",
    ) == [None, [], 1]
    assert run(alice, "return canvas.scene.name") == "Dock"


def test_players_see_no_hidden_token_and_only_their_own_bars(gm: Client, alice: Client) -> None:
    alice.target("Guard 1")
    gm.select("Guard 1", "Guard 2")

    gm.open_hud("Guard 1").get_by_role("button", name="Hide from players").click()

    expect(alice.page.locator(".token")).to_have_text(["Hero", "Orphan"])
    expect(alice.page.locator(".token:has(.bar)")).to_have_text(["Hero"])
    expect(gm.page.locator(".token.hidden")).to_have_text(["Guard 1", "Guard 2", "Sniper"])
    assert run(alice, TARGETED) == []
    assert run(alice, "return token('Sniper').actor.system.health.value") == 20


def test_the_hud_edits_bars_and_statuses_through_the_actor(gm: Client) -> None:
    hud = gm.open_hud("Guard 1")

    for typed, value in [("-7", "13"), ("+50", "30"), ("20", "20"), ("=-3", "0"), ("50%", "15")]:
        hud.locator("[name=bar1]").fill(typed)
        hud.locator("[name=bar1]").press("Enter")
        expect(gm.token("Guard 1").locator(".bar1")).to_have_attribute("data-value", value)
        expect(hud.locator("[name=bar1]")).to_have_attribute("value", value)
    hud.get_by_role("button", name="Status effects").click()
    hud.get_by_role("button", name="Dead").click(button="right")

    expect(gm.token("Guard 1").locator(".overlay img")).to_have_attribute("alt", "Dead")
    expect(gm.token("Guard 2").locator(".bar1")).to_have_attribute("data-value", "20")
    expect(hud.locator("[name=bar2]")).to_be_disabled()
    expect(hud.locator(".effect-control")).to_have_count(4)
    assert heard(gm, "renderTokenHUD")[0] == ["Guard 1", 3]


def test_tokens_are_boxed_dragged_and_deleted(gm: Client) -> None:
    def drag(start: tuple[float, float], end: tuple[float, float]) -> None:
        gm.page.mouse.move(*start)
        gm.page.mouse.down()
        gm.page.mouse.move(*end)
        gm.page.mouse.up()

    box = gm.token("Guard 1").bounding_box()
    assert box
    x, y, cell = box["x"], box["y"], box["width"]

    drag((x - 10, y - 10), (x + 3 * cell, y + cell))
    assert run(gm, SELECTED) == ["Guard 1", "Guard 2"]
    drag((x + 10, y + 10), (x + 10, y + 10 + 2.2 * cell))
    gm.page.wait_for_function("canvas.tokens.controlled.every((t) => t.document.y === 500)")
    gm.page.keyboard.press("Delete")

    expect(gm.page.locator(".token")).to_have_text(["Hero", "Sniper", "Orphan"])
