"""Tokens on screen: selecting, targeting and the HUD."""

import pytest
from playwright.sync_api import expect

from practice.sample import GM, Sit, failure, heard, run
from support.browser.table import Client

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


def test_every_client_knows_which_scene_a_user_views(gm: Client, alice: Client) -> None:
    viewed = "return game.scenes.get(game.users.get(arg).viewedScene).name"
    assert run(alice, viewed, GM) == "Dock"

    gm.view_scene("Vault")
    gm.catch_up()
    alice.catch_up()

    assert (run(gm, viewed, GM), run(alice, viewed, GM)) == ("Vault", "Vault")
    alice.reload()
    assert run(alice, viewed, GM) == "Vault"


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


def test_a_box_selects_only_what_is_ones_own(gm: Client, alice: Client) -> None:
    gm.select_box("Hero", "Guard 2")
    alice.point_at_map(100, 200)
    alice.page.mouse.down()
    alice.point_at_map(900, 500)
    alice.page.mouse.up()

    assert run(gm, SELECTED) == ["Hero", "Guard 1", "Guard 2"]
    assert run(alice, SELECTED) == ["Hero"]


def test_each_grid_has_its_own_lines_centres_and_snapping(gm: Client) -> None:
    # The grid's type, its outlines per tile, a cell's size, and where a drop at 230, 520 lands.
    for kind, outlines, (width, height), landing in [
        (0, 0, (100, 100), (230, 520)),
        (1, 1, (100, 100), (200, 500)),
        (2, 6, (100, 115.47), (200, 520)),
        (3, 6, (100, 115.47), (250, 520)),
        (4, 6, (115.47, 100), (260, 550)),
    ]:
        run(gm, "await canvas.scene.update({'grid.type': arg})", kind)
        run(gm, "await token('Hero').update({x: 0, y: 0, elevation: 4})")
        arrived = "({x, elevation}) => x === 0 && elevation === 4"
        gm.page.wait_for_function(f"({arrived})(canvas.scene.tokens.getName('Hero'))")
        assert str(gm.page.locator("#cells path").get_attribute("d")).count("M") == outlines
        centre = {"x": width / 2, "y": height / 2, "elevation": 4}
        assert run(gm, "return token('Hero').getCenterPoint()") == pytest.approx(centre, abs=0.01)

        gm.point_at_map(50, 50)
        gm.page.mouse.down()
        gm.point_at_map(280, 570)
        gm.page.mouse.up()

        gm.page.wait_for_function("canvas.tokens.controlled[0].document.x > 0")
        landed = run(gm, "return [token('Hero').x, token('Hero').y]")
        assert landed == pytest.approx(landing, abs=1), kind


def test_elevation_is_typed_in_the_hud_and_shown_to_all(gm: Client, alice: Client) -> None:
    run(gm, "await canvas.scene.update({'grid.units': 'ft'})")
    field = gm.open_hud("Guard 1").get_by_label("Elevation")

    for typed, shown in [("40", "+40"), ("-50", "-10"), ("=-2.5", "-2.5")]:
        field.fill(typed)
        field.press("Enter")
        expect(alice.token("Guard 1").locator(".elevation")).to_have_text(f"{shown} ft")
        expect(field).to_have_attribute("value", shown.lstrip("+"))
    expect(alice.page.locator(".token .elevation")).to_have_count(1)


def test_screen_and_scene_coordinates_agree_after_a_zoom_and_a_pan(gm: Client) -> None:
    before = gm.token("Guard 1").bounding_box()
    gm.point_at_map(500, 600)
    gm.page.mouse.wheel(0, -100)
    gm.page.mouse.down(button="right")
    gm.point_at_map(400, 650)
    gm.page.mouse.up(button="right")
    after = gm.token("Guard 1").bounding_box()
    assert before and after
    assert after["width"] == pytest.approx(before["width"] * 1.1, abs=0.1)
    assert after["x"] == pytest.approx(before["x"] - after["width"], abs=2)

    corner = run(gm, "return canvas.canvasCoordinatesFromClient(arg)", after)
    gm.click_map(750, 350)

    assert corner == pytest.approx({"x": 500, "y": 300}, abs=0.1)
    assert run(gm, SELECTED) == ["Guard 2"]


def test_an_upright_screen_leaves_off_the_empty_ends_of_the_map(sit: Sit) -> None:
    gm = sit(GM, viewport={"width": 920, "height": 950})
    scene = gm.page.locator("#map").bounding_box()

    assert scene and scene["width"] > 620
    for name in ("Hero", "Orphan"):
        expect(gm.token(name)).to_be_in_viewport(ratio=0.99)


def test_a_token_is_marked_by_the_pointer_or_by_a_module(alice: Client) -> None:
    marked = alice.page.locator(".token.hover")
    point = "token(arg).object._onHoverIn(new MouseEvent('mouseover'), {hoverOutOthers: true})"
    alice.token("Hero").hover()
    expect(marked).to_have_text(["Hero"])

    run(alice, point, "Guard 1")
    expect(marked).to_have_text(["Guard 1"])
    expect(marked).not_to_have_css("box-shadow", "none")
    run(alice, "token('Guard 1').object._onHoverOut(new MouseEvent('mouseout'))")

    expect(marked).to_have_count(0)
    assert run(alice, "return token('Sniper').object.isVisible") is False


@pytest.mark.parametrize("generation", [14])
def test_a_scenes_picture_and_tokens_are_on_its_levels(gm: Client) -> None:
    pictures = run(
        gm,
        """const [roof] = await canvas.scene.createEmbeddedDocuments("Level", [{name: "Roof"}]);
        await token("Guard 1").update({level: roof.id});
        const scene = await Scene.create({name: "Old", background: {src: "icons/svg/daze.svg"}});
        return scene.levels.map(({background}) => background.src);""",
    )

    assert pictures == [None]
    assert "does not model" in str(failure(gm, "canvas.scene.background"))
    assert run(gm, "return token('Guard 1').object") is None
    expect(gm.page.locator(".token")).to_have_text(["Hero", "Guard 2", "Sniper", "Orphan"])
