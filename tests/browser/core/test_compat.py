"""What real Foundry does around the module: animation, detached windows, themes, other packages."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from ep_bridge import shipped
from support.browser.game import part
from support.browser.tracker import Tracker
from support.browser.world import HIT, firefight, named

LISTEN = """() => {
  window.heard = [];
  for (const hook of ["combatStart", "combatTurn", "combatRound"])
    Hooks.on(hook, (_, { round }, options) => heard.push([hook, round, options?.direction ?? 0]));
}"""


@pytest.fixture
def world():
    return firefight()


@pytest.mark.long
@pytest.mark.parametrize("generation", [13])
def test_range_is_right_when_the_relays_tab_plays_no_animation(game):
    gm, (vesper, sheet) = game.gm(), game.player("Vesper")
    gm.page.evaluate("""async () => {
      window.requestAnimationFrame = () => 0;
      await canvas.scene.tokens.getName("Guard 3").update({ x: 400, y: 100, elevation: 8 });
    }""")
    assert gm.page.evaluate("canvas.scene.tokens.getName('Guard 3').x") == 1200
    game.bridge.script(HIT)
    vesper.target("Guard 3")

    expect(vesper.fire(sheet)).to_contain_text(re.compile(r"\b10\sm"))


@pytest.mark.parametrize("generation", [14])
def test_a_detached_sheet_keeps_typing_its_keys_and_single_rolls(game):
    gm, (vesper, sheet) = game.gm(), game.player("Vesper")
    with vesper.page.expect_popup() as opened:
        vesper.on_actor("Vesper", "async (actor) => void await actor.sheet.detachWindow()")
    sheet = opened.value.locator(".ep-sheet")

    sheet.get_by_role("button", name="Perception").first.click()
    expect(vesper.cards).to_have_count(1)
    sheet.get_by_role("button", name="Fray").first.click(click_count=2, delay=700)
    sheet.locator("[data-path=name]").fill("Half typed")
    gm.edit("Vesper", {"system.stress": 3})
    expect(sheet.locator("[data-path='system.stress']")).to_have_value("3")
    expect(sheet.locator("[data-path=name]")).to_have_value("Half typed")
    sheet.get_by_role("tab").first.press("ArrowRight")
    expect(sheet.get_by_role("tab").nth(1)).to_have_attribute("aria-selected", "true")
    expect(vesper.cards).to_have_count(2)


@pytest.mark.parametrize("generation", [14])
def test_clicks_work_on_a_foundry_that_cannot_search_its_detached_windows(game):
    gm = game.gm()
    gm.page.evaluate("foundry.applications.detached.querySelectorAll = undefined")

    gm.deal(3, "Guard 1")

    gm.expect_state("Guard 1", damage=3)


@pytest.mark.parametrize("generation", [14])
def test_the_tracker_tells_other_modules_and_moves_the_clock(start, world):
    for name, initiative in {"Vesper": 20, "Moth": 1}.items():
        named(world["actors"], name)["system"]["overrides"] = {"initiative": initiative}
    gm = start().gm()
    gm.page.evaluate(LISTEN)
    tracker = Tracker(gm)
    tracker.enlist("Vesper", "Moth")

    def press(label, turn, acting, time):
        tracker.press(label)
        tracker.expect(turn, 1, acting)
        gm.expect_clock(time)
        return gm.page.evaluate("heard.splice(0)")

    assert press("Begin combat", 1, "Vesper", 0)[0] == ["combatStart", 1, 0]
    assert press("Next turn", 1, "Moth", 0) == [["combatTurn", 1, 1]]
    assert press("Next turn", 2, "Vesper", 3)[0] == ["combatRound", 2, 1]
    assert press("Previous turn", 1, "Moth", 0) == [["combatRound", 1, -1]]


@pytest.mark.long
@pytest.mark.parametrize("generation", [13])
def test_a_new_order_is_not_announced_as_a_new_turn(start, world):
    for name, initiative in {"Vesper": 40, "Moth": 20, "Kestrel": 1}.items():
        named(world["actors"], name)["system"]["overrides"] = {"initiative": initiative}
    world["settings"]["epbridge.initiative"] = "once"
    gm = start().gm()
    tracker = Tracker(gm)
    tracker.enlist("Vesper", "Moth", "Kestrel")
    tracker.press("Begin combat")
    tracker.expect(1, 1, "Vesper")
    tracker.next(1, 1, "Moth")
    gm.page.evaluate("""() => {
      window.heard = [];
      Hooks.on("combatTurnChange", ({ round, combatant }) => heard.push([round, combatant?.name]));
    }""")

    gm.edit("Kestrel", {"system.overrides.initiative": 60})
    tracker.next(1, 1, "Kestrel")
    tracker.next(2, 1, "Kestrel")

    expect(tracker.names).to_have_text(["Kestrel", "Vesper", "Moth"])
    heard = gm.page.evaluate("heard")
    assert [name for round_, name in heard if round_ == 1] == ["Kestrel"]


@pytest.mark.parametrize("generation", [14])
def test_totals_follow_an_edit_while_a_token_is_being_placed(game):
    gm = game.gm()
    gm.on_actor(
        "Guard", "async (actor) => void await actor.getTokenDocument({}, {parent: canvas.scene})"
    )

    for durability in (45, 50):
        gm.edit("Guard", {"system.overrides.durability": durability})
        expect(gm.token("Guard 1").locator(".bar1")).to_have_attribute("data-max", str(durability))


@pytest.mark.long
@pytest.mark.parametrize("generation", [14])
def test_a_preview_names_nobody_on_a_level_that_is_out_of_view(game):
    gm, (kestrel, sheet) = game.gm(), game.player("Kestrel")
    gm.page.evaluate("""async () => {
      const [roof] = await canvas.scene.createEmbeddedDocuments("Level", [{ name: "Roof" }]);
      await canvas.scene.tokens.getName("Guard 1").update({ level: roof.id });
    }""")
    expect(kestrel.token("Guard 1")).to_have_count(0)

    dialog = kestrel.open_attack(sheet, "Frag (standard grenade)")
    dialog.get_by_role("button", name="Pick a point").click()
    kestrel.click_map(950, 250)

    expect(part(dialog, "Guard 2")).to_contain_text("2 m from the blast")
    assert "Guard 1" not in dialog.inner_html()


@pytest.mark.parametrize("generation", [13])
def test_our_sheets_fire_none_of_the_hooks_of_foundrys_older_sheets(game):
    heard = game.gm().on_actor(
        "Vesper",
        """async (actor) => {
          const heard = [];
          for (const sheet of ["ActorSheet", "ItemSheet", "ActorSheetV2", "ItemSheetV2"])
            Hooks.on(`render${sheet}`, () => heard.push(sheet));
          for (const { sheet } of [actor, actor.items.contents[0]]) await sheet.render(true);
          return [...new Set(heard)];
        }""",
    )

    assert heard == ["ActorSheetV2", "ItemSheetV2"]


@pytest.mark.long
@pytest.mark.parametrize("generation", [13])
def test_each_part_takes_the_theme_that_it_is_drawn_on(game):
    gm = game.gm()
    card = gm.deal(5, "Guard 1")
    hud = gm.open_hud("Guard 1")
    hud.locator("[data-action=combat]").click()
    head = gm.open_tab("combat").locator(".ep-tracker-head")
    dark_ink, light_ink = "#1b2027", "#e9edf2"

    expect(head).to_have_css("--ep-ink", light_ink)
    gm.page.evaluate("game.settings.set('core', 'colorScheme', 'light')")
    expect(head).to_have_css("--ep-ink", dark_ink)
    expect(gm.light).to_have_css("--ep-ink", light_ink)
    expect(hud.locator(".ep-hud-weapons")).to_have_css("--ep-ink", light_ink)
    gm.shoot("light-theme")

    gm.page.evaluate("game.settings.set('core', 'colorScheme', 'dark')")
    expect(card).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    gm.page.locator("#chat .chat-log").evaluate("(log) => log.classList.remove('theme-light')")
    expect(card).to_have_css("background-color", "rgb(230, 226, 212)")


@pytest.mark.parametrize(("generation", "statuses"), [(13, "[]"), (14, "{}")])
def test_another_system_may_replace_the_statuses_and_keeps_its_bars(start, tmp_path, statuses):
    system = shutil.copytree(shipped.HOST_SYSTEM, tmp_path / "other")
    manifest = json.loads((system / "system.json").read_text("utf-8"))
    manifest |= {"id": "other", "esmodules": ["other.mjs"]}
    (system / "system.json").write_text(json.dumps(manifest))
    (system / "other.mjs").write_text(
        f'Hooks.once("i18nInit", () => (CONFIG.statusEffects = {statuses}));'
    )
    gm = start(system=system).gm()

    gm.deal(70, "Guard 1")

    expect(gm.token("Guard 1").locator("img[src$='/dead.svg']")).to_have_count(1)
    assert gm.page.evaluate("[CONFIG.Actor.trackableAttributes, CONFIG.time.roundTime]") == [{}, 0]
