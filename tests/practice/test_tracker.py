"""The practice table's combat tracker."""

from playwright.sync_api import expect

from practice.sample import each_generation, failure, heard, id_of, run, unheard
from support.browser.table import Client, RunningTable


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
    expect(tracker.locator(".name").first).to_have_text("Sniper")
    expect(acting).to_have_text("Guard 1")
    tracker.get_by_role("button", name="Previous turn").click()
    expect(acting).to_have_text("Hero")
    tracker.get_by_role("button", name="Previous turn").click()
    expect(acting).to_have_text("Sniper")
    assert heard(gm, "combatTurnChange") == [[None, 0], [0, 1], [1, 2], [2, 1], [1, 0]]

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
    expect(tracker.locator(".combatant")).to_have_count(2)

    tracker.get_by_role("button", name="Roll NPCs").click()

    expect(tracker.get_by_label("Initiative of Guard 1")).to_have_value("22")
    expect(tracker.get_by_role("button", name="Roll initiative for Hero")).to_be_visible()
    tracker.get_by_role("button", name="Begin combat").click()
    tracker.get_by_role("button", name="End combat").click()
    gm.page.get_by_role("button", name="Yes").click()
    expect(tracker).to_contain_text("no encounter")


def begin(gm: Client, turn: int = 0) -> None:
    """Start a combat of Hero, Guard 1 and Guard 2, in that order."""
    run(
        gm,
        """const combatants = ["Hero", "Guard 1", "Guard 2"].map(token).map(({id, parent}, at) => (
          {_id: id, tokenId: id, sceneId: parent.id, initiative: 30 - 10 * at}));
        await Combat.create({active: true, round: 1, turn: arg, combatants});""",
        turn,
    )


@each_generation
def test_the_turn_stays_with_its_holder_as_combatants_change(
    gm: Client, table: RunningTable
) -> None:
    begin(gm, turn=1)
    run(gm, "Hooks.on('updateCombat', () => (heard.updateCombat = true))")
    hero, first, second = map(id_of, ("Hero", "Guard 1", "Guard 2"))

    for verb, data, options, expected in [
        ("create", [{"name": "Drone", "initiative": 99}], {}, [2, "Guard 1"]),
        ("update", [{"_id": hero, "initiative": 1}], {}, [1, "Guard 1"]),
        ("delete", [first], {}, [1, "Guard 2"]),
        ("update", [{"_id": second, "initiative": 0}], {"combatTurn": 1}, [1, "Hero"]),
        ("delete", [hero, second], {}, [0, "Drone"]),
    ]:
        write = f"await game.combat.{verb}EmbeddedDocuments('Combatant', ...arg);"
        state = "return [game.combat.current.turn, game.combat.combatant.name]"
        assert run(gm, write + state, [data, options]) == expected
        assert table.world()["combats"][0]["turn"] == expected[0]
    assert unheard(gm, "updateCombat")


def test_only_a_change_of_combatants_sorts_them_again(gm: Client) -> None:
    run(
        gm,
        """CONFIG.Combat.documentClass = class extends Combat {
          _sortCombatants(a, b) {
            return (b.initiative - a.initiative) * (a.combat.getFlag("probe", "sign") ?? 1);
          }
        };""",
    )
    begin(gm)
    first = "; return game.combat.turns[0].name"

    assert run(gm, "await game.combat.setFlag('probe', 'sign', -1)" + first) == "Hero"
    assert run(gm, "await game.combat.combatant.setFlag('probe', 'x', 1)" + first) == "Guard 2"


def test_every_turn_button_calls_the_subclass(gm: Client, alice: Client) -> None:
    buttons = {
        "Previous round": "previousRound",
        "Previous turn": "previousTurn",
        "Next turn": "nextTurn",
        "Next round": "nextRound",
    }
    subclass = """const cls = (CONFIG.Combat.documentClass = class extends Combat {});
        for (const name of arg) cls.prototype[name] = () => (heard.calls ??= []).push(name);"""
    for client in (gm, alice):
        run(client, subclass, list(buttons.values()))
    begin(gm)

    for label in buttons:
        gm.open_tab("combat").get_by_role("button", name=label).click()
    alice.open_tab("combat").get_by_role("button", name="End turn").click()

    assert heard(gm, "calls") == list(buttons.values())
    assert heard(alice, "calls") == ["nextTurn"]
    with_flags = "game.combat.update({turn: 1, flags: {probe: {phase: 2}}})"
    assert "lacks permission" in str(failure(alice, with_flags))


@each_generation
def test_a_hook_decorates_each_render_of_the_tracker(gm: Client) -> None:
    run(
        gm,
        """Hooks.on("renderCombatTracker", (app, element) => {
          const title = element.querySelector(".combat-tracker-header .encounter-title");
          title.append(` / ${app.viewed?.getFlag("probe", "phase") ?? heard.fallback}`);
        });
        heard.fallback = "none";
        await ui.combat.render();""",
    )
    tracker = gm.open_tab("combat")
    expect(tracker.locator(".encounter-title")).to_have_text("No encounter / none")
    begin(gm)

    run(gm, "await game.combat.update({round: 2, flags: {probe: {phase: 3}}})")
    run(gm, "await game.combat.setInitiative(arg, 30.456)", id_of("Hero"))
    guard = tracker.locator(f'li.combatant[data-combatant-id="{id_of("Guard 1")}"]')
    guard.get_by_role("button", name="Mark defeated").click()

    expect(gm.token("Guard 1").locator(".overlay img")).to_have_attribute("alt", "Dead")
    expect(tracker.locator(".encounter-title")).to_have_text("Round 2 / 3")
    expect(tracker.get_by_label("Initiative of Hero")).to_have_value("30.46")
    expect(tracker.locator(".defeated .name")).to_have_text(["Guard 1"])
    guard.get_by_role("button", name="Remove from the encounter").click()
    expect(tracker.locator(".name")).to_have_text(["Hero", "Guard 2"])


def test_other_clients_hear_of_each_change_with_its_options(gm: Client, alice: Client) -> None:
    hooks = [
        "createCombatant",
        "updateCombatant",
        "updateCombat",
        "deleteCombatant",
        "deleteCombat",
    ]
    listen = """for (const hook of arg)
      Hooks.on(hook, (...args) => (heard.all ??= []).push([hook, args.at(-2).mark ?? null]));"""
    run(alice, listen, hooks)

    run(
        gm,
        """const combat = await Combat.create({active: true});
        const [one] = await TokenDocument.createCombatants([token("Hero")]);
        await combat.rollAll({formula: "1"});
        await combat.update({round: 1, turn: 0}, {mark: 7});
        await one.delete();
        await combat.delete();""",
    )

    assert heard(alice, "all", 5) == [[h, 7 if h == "updateCombat" else None] for h in hooks]
