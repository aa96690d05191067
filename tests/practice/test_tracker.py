"""The combat tracker."""

from playwright.sync_api import expect

from practice.sample import heard, id_of, run, unheard
from support.table import Client


def test_the_turn_is_an_index_into_an_order_that_keeps_changing(gm: Client, alice: Client) -> None:
    run(
        gm,
        """const combat = await Combat.create({scene: canvas.scene.id, active: true});
        const entries = arg.map(([name, initiative]) => {
          const {id, parent, hidden} = token(name);
          return {_id: id, tokenId: id, sceneId: parent.id, hidden, initiative};
        });
        await combat.createEmbeddedDocuments("Combatant", entries, {keepId: true});""",
        [["Sniper", None], ["Guard 2", 5], ["Guard 1", 5], ["Hero", 9]],
    )
    tracker, players = gm.open_tab("combat"), alice.open_tab("combat")
    acting = tracker.locator(".combatant.active .name")
    expect(tracker.locator(".name")).to_have_text(["Hero", "Guard 1", "Guard 2", "Sniper"])
    expect(players.locator(".name")).to_have_text(["Hero", "Guard 1", "Guard 2"])

    tracker.get_by_role("button", name="Begin combat").click()
    players.get_by_role("button", name="End turn").click()
    expect(acting).to_have_text("Guard 1")
    assert heard(alice, "combatTurn") == [{"round": 1, "turn": 1}]
    assert unheard(gm, "combatTurn")

    run(gm, "await game.combat.setInitiative(arg, 20)", id_of("Sniper"))
    expect(acting).to_have_text("Hero")
    tracker.get_by_role("button", name="Previous turn").click()
    expect(acting).to_have_text("Sniper")
    assert heard(gm, "combatTurnChange") == [[None, 0], [0, 1], [1, 0]]

    run(gm, "await token('Sniper').delete()")
    expect(acting).to_have_text("Hero")


def test_the_trackers_dice_go_through_the_configured_class(gm: Client) -> None:
    run(
        gm,
        """CONFIG.Combat.documentClass = class extends CONFIG.Combat.documentClass {
          rollInitiative(ids) { return super.rollInitiative(ids, {formula: "2d1+@health.value"}); }
        };""",
    )
    gm.select("Hero", "Guard 1")
    gm.open_hud("Hero").get_by_role("button", name="In combat").click()
    tracker = gm.open_tab("combat")

    tracker.get_by_role("button", name="Roll NPCs").click()

    expect(tracker.get_by_label("Initiative of Guard 1")).to_have_value("22")
    expect(tracker.get_by_role("button", name="Roll initiative for Hero")).to_be_visible()
    tracker.get_by_role("button", name="Begin combat").click()
    tracker.get_by_role("button", name="End combat").click()
    gm.page.get_by_role("button", name="Yes").click()
    expect(tracker).to_contain_text("no encounter")
