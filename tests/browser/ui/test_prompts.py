"""What waits for a user stays in sight while the sidebar shows the tracker."""

import pytest
from playwright.sync_api import expect

from support.browser.accessibility import AXE, LAPTOP, SERIOUS
from support.browser.game import budget, button, expect_told
from support.browser.layout import unreachable
from support.browser.tracker import Tracker
from support.browser.world import HIT, firefight, with_boss

MISS = HIT | {"actor0.attack": [72]}
AGE = """async (ms) => {
  for (const each of game.messages) await each.update({timestamp: each.timestamp - ms});
}"""
HOUR = 60 * 60 * 1000


@pytest.fixture
def world():
    world = with_boss(firefight())
    world["settings"]["epbridge.defence"] = "ask"
    return world


def kinds(screen):
    screen.settle()
    return screen.prompts.evaluate_all("(all) => all.map(({dataset}) => dataset.kind)")


def of_kind(screen, kind):
    return screen.prompts.and_(screen.page.locator(f"[data-kind={kind}]"))


def call_for_a_test(gm):
    gm.select()
    gm.page.get_by_role("button", name="Call for a test").click()
    gm.submit()


def test_a_whole_round_is_played_with_no_visit_to_the_chat(start, world, bridge):
    world["settings"]["epbridge.damage"] = "confirm"
    game = start()
    gm, vesper = game.gm(viewport=LAPTOP), game.join("Vesper", viewport=LAPTOP)
    tracker, hers = Tracker(gm), Tracker(vesper)
    tracker.enlist("Vesper", "Guard 3")
    tracker.press("Begin combat")
    hers.expect(1, 1, "Vesper")

    bridge.script(MISS)
    vesper.target("Guard 3")
    vesper.fire(vesper.open_hud("Vesper"))
    expect_told(vesper.prompts, "72", "Guard 3")
    with budget(1, vesper):
        button(vesper.prompts, "Moxie: flip to 27").click()
    with budget(1, gm):
        button(of_kind(gm, "question"), "Fray").click()
    expect_told(vesper.prompts, "New result", "27", "Guard 3")
    expect_told(of_kind(gm, "held"), "Not applied yet", "Guard 3")
    gm.shoot("prompts-held")
    button(gm.prompts, "Apply").click()
    gm.expect_state("Guard 3", damage=9)
    expect(button(vesper.prompts, "Second shot")).to_be_visible()
    vesper.shoot("prompts-result")
    hers.press("End turn")

    hers.expect(1, 1, "Guard 3")
    expect(button(vesper.prompts, "Second shot")).to_have_count(0)
    bridge.script(HIT)
    gm.target("Vesper")
    gm.fire(gm.open_hud("Guard 3"))
    expect_told(of_kind(gm, "awaiting"), "Waiting for Vesper’s player")
    vesper.reload()
    vesper.open_tab("combat")
    question = of_kind(vesper, "question")
    expect_told(question, "Guard 3", "Choosing a defence")
    vesper.shoot("prompts-defence")
    with budget(1, vesper):
        button(question, "Fray").click()
    button(of_kind(gm, "held"), "Apply").click()
    gm.expect_state("Vesper", damage=15)
    tracker.press("Next turn")

    expect(hers.panel.locator(".ep-tracker-head")).to_contain_text("Turn 2")
    for screen in (gm, vesper):
        expect(screen.page.locator("#chat")).to_be_hidden()
        expect(of_kind(screen, "question").or_(of_kind(screen, "held"))).to_have_count(0)


def test_the_gm_sees_who_is_awaited_and_answers_for_a_player_who_is_away(game, bridge):
    gm, vesper = game.gm(viewport=LAPTOP), game.join("Vesper", lang="fr")
    bridge.script({"actor0.roll": [12], "actor1.roll": [91]})
    call_for_a_test(gm)
    row = {name: gm.prompts.get_by_role("group", name=name) for name in ("Vesper", "Moth")}
    expect_told(row["Vesper"], "Waiting for Vesper’s player")
    expect_told(row["Moth"], "Not connected: Moth’s player")
    expect(vesper.prompts.get_by_role("group")).to_have_count(1)
    assert unreachable(gm.page.locator("#epbridge-prompts")) == []
    gm.shoot("prompts-called")

    row["Moth"].get_by_role("button").first.click()
    expect_told(row["Moth"], "91", "ailure")
    assert kinds(vesper) == ["question"]
    vesper.page.keyboard.press("p")
    vesper.page.keyboard.press("Enter")

    expect_told(row["Vesper"], "12", "uccess")
    expect(of_kind(vesper, "question")).to_have_count(0)
    game.join("Kestrel")
    expect_told(gm.prompts, "Waiting for Kestrel’s player")
    gm.prompts.get_by_role("button", name="Dismiss").click()
    gm.reload()
    assert kinds(gm) == []


def test_a_revised_result_waits_through_a_reload_until_it_is_dismissed(game):
    gm, vesper, moth = game.gm(), game.join("Vesper"), game.join("Moth")
    card = gm.deal(3, "Vesper")
    assert kinds(vesper) == []
    moth.reload()
    moth.open_tab("combat")

    gm.amend(card, lambda dialog: dialog.locator("[name=amount]").fill("5"))

    expect_told(moth.page.locator("#chat-notifications"), "Amended")
    vesper.reload()
    expect_told(vesper.prompts, "New result", "5")
    assert kinds(gm) == kinds(moth) == []
    vesper.prompts.get_by_role("button", name="Dismiss").click()
    vesper.reload()
    assert kinds(vesper) == []

    button(card, "Undo").click()
    expect_told(vesper.prompts, "Undone")
    vesper.roll(vesper.open_sheet("Vesper"), "Perception")
    expect(of_kind(vesper, "revised")).to_have_count(0)


def test_a_prompt_tells_no_more_than_its_card(game, bridge):
    gm, (vesper, sheet) = game.gm(), game.player("Vesper")
    bridge.script(HIT | {"actor0.roll": [72]})
    button(gm.light, "Roll for the party").click()
    button(gm.submit(), "Undo all").click()
    assert kinds(gm) == kinds(vesper) == []

    vesper.set_roll_mode("blind")
    vesper.target("Guard 3")
    sheet.get_by_role("button", name="Medium Pistol", exact=True).click()
    button(of_kind(gm, "question"), "Fray").click()
    expect(of_kind(gm, "question")).to_have_count(0)
    expect(vesper.prompts).to_have_text("Your blind roll Second shot ×", use_inner_text=True)

    gm.page.evaluate("canvas.scene.tokens.getName('Guard 1').update({hidden: true}).then(() => {})")
    gm.target("Vesper")
    gm.fire(gm.open_hud("Guard 1"))
    expect(of_kind(vesper, "question")).to_be_visible()
    assert "Guard 1" not in vesper.page.locator("#epbridge-prompts").inner_html()


@pytest.mark.long
def test_outside_a_fight_only_the_latest_roll_offers_moxie_and_for_a_day(game, bridge):
    gm, (vesper, sheet) = game.gm(), game.player("Vesper")
    bridge.script({"actor0.roll": [72, 81, 72, 72]})
    for _ in range(2):
        vesper.new_card(lambda: vesper.roll(sheet, "Perception"))

    gm.deal(1, "Vesper")
    expect_told(vesper.prompts, "Moxie: flip to 18")
    assert (kinds(vesper), kinds(gm)) == (["offer"], [])
    call_for_a_test(gm)
    gm.prompts.get_by_role("group", name="Moth").get_by_role("button").click()
    vesper.prompts.get_by_role("button").first.click()
    expect(of_kind(vesper, "question")).to_have_count(0)
    vesper.new_card(lambda: vesper.roll(sheet, "Perception"))
    assert kinds(vesper) == ["offer"]

    gm.page.evaluate(AGE, 25 * HOUR)

    expect(vesper.prompts).to_have_count(0)
    expect_told(gm.prompts, "Not connected: Kestrel")


@pytest.mark.parametrize("theme", [pytest.param("dark", marks=pytest.mark.long), "light"])
def test_prompts_are_legible_and_keep_off_a_sheet(game, bridge, theme):
    gm = game.gm()
    settings = {"core.colorScheme": theme}
    vesper, sheet = game.player("Vesper", lang="fr", viewport=LAPTOP, client_settings=settings)
    vesper.open_tab("combat")
    bridge.script(HIT | {"actor0.roll": [72]})
    vesper.new_card(lambda: vesper.roll(sheet, "Perception"))
    gm.target("Vesper")
    gm.fire(gm.open_hud("Guard 1"))
    call_for_a_test(gm)
    expect(of_kind(vesper, "question")).to_have_count(2)

    panel = vesper.page.locator("#epbridge-prompts")
    vesper.page.add_script_tag(path=AXE)
    assert panel.evaluate(SERIOUS) == []
    assert unreachable(panel) == unreachable(sheet) == []
    vesper.shoot(f"prompts-fr-{theme}")


def test_the_key_leads_to_the_gms_own_question_and_a_dismissed_one_stays_away(game, bridge):
    gm, _vesper = game.gm(), game.join("Vesper")
    bridge.script({"actor0.attack": [24, 24, 24]})
    gm.target("Moth")
    gm.fire(gm.open_hud("Guard 1"))
    gm.prompts.get_by_role("button", name="Dismiss").click()
    gm.target("Guard 2")
    gm.fire(gm.open_hud("Guard 3"))
    gm.target("Vesper")
    gm.fire(gm.open_hud("Guard 3"))
    assert kinds(gm) == ["question", "awaiting"]

    gm.page.keyboard.press("Shift+X")
    expect(gm.dialog.locator("button:focus")).to_be_visible()
    gm.page.keyboard.press("p")
    expect(gm.prompts.get_by_role("group", name="Guard 2").locator(":focus")).to_contain_text(
        "Fray"
    )
    assert unreachable(gm.dialog) == []

    gm.page.evaluate("canvas.scene.tokens.getName('Guard 2').delete().then(() => {})")
    assert kinds(gm) == ["awaiting"]


@pytest.mark.long
def test_a_row_stays_under_the_pointer_and_the_panel_where_it_is_dragged(game):
    gm, vesper = game.gm(), game.join("Vesper")
    call_for_a_test(gm)
    roll = gm.prompts.get_by_role("group", name="Kestrel").get_by_role("button")
    roll.hover()
    before = roll.bounding_box()

    button(vesper.prompts, "Roll").click()

    expect(gm.prompts).not_to_contain_text("Waiting for Vesper")
    assert roll.bounding_box() == pytest.approx(before, abs=1)
    heading = gm.page.locator("#epbridge-prompts > summary")
    heading.hover(position={"x": 20, "y": 10})
    gm.page.mouse.down()
    gm.page.mouse.move(620, 210, steps=2)
    gm.page.mouse.up()
    gm.page.mouse.move(0, 0)
    gm.open_sheet("Vesper")
    expect(roll).to_be_visible()
    assert [heading.bounding_box()[axis] for axis in "xy"] == pytest.approx([600, 200], abs=2)


@pytest.mark.long
def test_loot_that_is_left_is_no_question(game):
    gm, (vesper, sheet) = game.gm(), game.player("Vesper")
    gm.deal(40, "Guard 1")
    vesper.target("Guard 1")
    button(sheet, "Loot").click()
    button(of_kind(gm, "question"), "Allow").click()
    expect_told(vesper.prompts, "Medium Pistol")
    assert "awaiting" not in kinds(gm)

    vesper.new_card(lambda: vesper.roll(sheet, "Perception"))

    expect(vesper.prompts.filter(has_text="Medium Pistol")).to_have_count(0)
