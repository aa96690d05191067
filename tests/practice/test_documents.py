"""Updates: when they land, what they do to the data, and who hears of them."""

from playwright.sync_api import Browser, expect

from practice.sample import (
    GM,
    PACKAGES,
    each_generation,
    failure,
    heard,
    id_of,
    run,
    take_errors,
    unheard,
)
from support.browser.table import Client, RunningTable, join, running_table

HERO = f"Actor.{id_of('Hero')}"


def test_overlapping_updates_read_stale_values_and_lose_one(gm: Client) -> None:
    values = run(
        gm,
        """const hurt = (n) => hero.update({"system.health.value": hero.system.health.value - n});
        const both = Promise.all([hurt(5), hurt(7)]);
        const meanwhile = hero.system.health.value;
        await both;
        return [meanwhile, hero.system.health.value];""",
    )

    assert values == [20, 13]


def test_a_refused_write_rejects_and_tells_the_user(alice: Client) -> None:
    assert "lacks permission" in str(failure(alice, "guard.update({name: 'Mine'})"))
    expect(alice.page.locator(".notification.error")).to_contain_text("lacks permission")


def test_data_is_cleaned_in_silence(gm: Client) -> None:
    system = run(
        gm,
        """await hero.update({system: {health: {value: "7.6", max: 500}, motto: " hi ", odd: 1}});
        return hero.toObject().system;""",
    )

    assert (system["health"], system["motto"]) == ({"value": 8, "max": 99}, "hi")
    assert {"odd", "spare"}.isdisjoint(system)


def test_an_invalid_update_is_skipped_and_the_others_go_on(gm: Client) -> None:
    result = run(
        gm,
        """const alone = await hero.update({name: "New", "system.mood": "sad"});
        const batch = await Actor.updateDocuments([
          {_id: hero.id, "system.health.value": "many"}, {_id: guard.id, "system.mood": "angry"}]);
        return [alone === undefined, hero.name, batch.map((actor) => actor.name)];""",
    )

    assert result == [True, "Hero", ["Guard"]]
    assert "sad is not a valid choice" in take_errors(gm)


def test_hooks_get_only_the_difference_and_nothing_for_no_change(gm: Client) -> None:
    assert run(gm, "return await hero.update({'system.health.value': 20}) === undefined")
    run(gm, "await hero.update({'system.health.value': 3, 'system.health.max': 30, name: 'Hero'})")

    assert heard(gm, "updateActor") == [
        [HERO, {"_id": id_of("Hero"), "system": {"health": {"value": 3}}}]
    ]


@each_generation
def test_objects_merge_arrays_are_replaced_and_deletion_has_one_syntax(
    gm: Client, generation: int
) -> None:
    syntax = {
        13: ("{'system.skills.-=swim': null}", "{'system.==skills': {fly: 4}}"),
        14: ("{'system.skills.swim': _del}", "{'system.skills': _replace({fly: 4})}"),
    }
    deletion, replacement = syntax[generation]
    foreign, _ = syntax[13 if generation == 14 else 14]

    def after(changes: str) -> object:
        return run(gm, f"await hero.update({changes}); return hero.system.skills")

    assert after("{system: {skills: {run: 3}, tags: ['c']}}") == {"climb": 1, "swim": 2, "run": 3}
    assert run(gm, "return hero.system.tags") == ["c"]
    assert "_del" in str(failure(gm, f"hero.update({foreign})"))
    assert after(deletion) == {"climb": 1, "run": 3}
    assert after(replacement) == {"fly": 4}
    assert run(
        gm,
        """await hero.setFlag("probe", "seen", {[hero.uuid]: 1, gone: 2});
        await hero.unsetFlag("probe", "seen.gone");
        return hero.getFlag("probe", "seen");""",
    ) == {"Actor": {id_of("Hero"): 1}}


def test_pre_hooks_run_only_on_the_initiator_and_are_not_awaited(gm: Client, alice: Client) -> None:
    names = run(
        alice,
        """Hooks.once("preUpdateActor", () => false);
        await hero.update({name: "Vetoed"});
        const first = hero.name;
        Hooks.once("preUpdateActor", async () => false);
        Hooks.once("updateActor", () => { throw new Error("swallowed"); });
        await hero.update({name: "Renamed"});
        return [first, hero.name];""",
    )

    assert names == ["Hero", "Renamed"]
    assert heard(gm, "updateActor") == [[HERO, {"_id": id_of("Hero"), "name": "Renamed"}]]
    assert unheard(gm, "preUpdateActor")
    assert "swallowed" in take_errors(alice)


def test_a_new_actor_is_shaped_by_its_data_model(gm: Client) -> None:
    actor = run(
        gm,
        """const system = {slogan: "Old"};
        return (await Actor.create({name: "Novice", type: "probe.hero", system})).toObject();""",
    )

    assert actor["system"]["motto"] == "Old"
    assert [item["name"] for item in actor["items"]] == ["Fists"]
    assert actor["prototypeToken"]["actorLink"]
    assert actor["prototypeToken"]["name"] == "Novice"


def test_unlinked_tokens_are_separate_actors_over_one_base(
    browser: Browser, table: RunningTable, gm: Client
) -> None:
    describe = """return [token("Guard 1").actor, token("Guard 2").actor, guard].map((actor) => [
      actor.system.health.value, actor.system.motto, actor.items.map((item) => item.name),
      [...actor.statuses]]);"""
    expected = [
        [4, "Halt", ["Club", "Rope"], ["prone"]],
        [11, "Halt", [], []],
        [11, "Halt", ["Baton"], []],
    ]

    held = run(
        gm,
        """const [one, two] = [token("Guard 1").actor, token("Guard 2").actor];
        await one.update({"system.health.value": 4});
        await one.items.getName("Baton").update({name: "Club"});
        await one.createEmbeddedDocuments("Item", [{name: "Rope", type: "probe.tool"}]);
        await one.toggleStatusEffect("prone", {active: true});
        await two.items.getName("Baton").delete();
        await guard.update({system: {motto: "Halt", health: {value: 11}}});
        return [one.uuid, one.id === guard.id, two.system.motto, token("Orphan").actor];""",
    )

    uuid = f"Scene.{id_of('Dock')}.Token.{id_of('Guard 1')}.Actor.{id_of('Guard')}"
    assert held == [uuid, True, "Halt", None]
    assert [who for who, _ in heard(gm, "updateActor")] == [uuid, f"Actor.{id_of('Guard')}"]
    assert heard(gm, "createItem") == heard(gm, "createActiveEffect") == [uuid]
    assert run(gm, describe) == expected
    with running_table(table.world(), **PACKAGES) as restored:
        assert run(join(browser, restored, GM), describe) == expected


def test_writes_can_be_held_released_lost_and_refused(table: RunningTable, gm: Client) -> None:
    def rename_and_hold(name: str) -> None:
        table.hold(lambda write: write["type"] == "Actor" and write["user"] == GM)
        run(gm, "hero.update({name: arg})", name)
        assert table.wait_held()[0]["data"][0]["name"] == name

    rename_and_hold("Lost")
    gm.reload()
    table.discard()
    rename_and_hold("Late")
    assert run(gm, "return hero.name") == "Hero"
    table.release()
    assert [changes["name"] for _, changes in heard(gm, "updateActor")] == ["Late"]

    table.refuse(lambda write: write["action"] == "delete")
    assert "refused" in str(failure(gm, "guard.delete()"))


def test_an_initial_value_is_validated_but_not_cleaned(gm: Client) -> None:
    model = """new (class extends foundry.abstract.DataModel {
      static defineSchema = () =>
        ({rank: new foundry.data.fields.NumberField({min: 1, initial: 0})});
    })"""

    assert "rank: is out of bounds" in str(failure(gm, f"{model}()"))
    assert run(gm, f"return {model}({{rank: 0}}).rank") == 1


@each_generation
def test_an_actors_tokens_include_drafts(gm: Client, generation: int) -> None:
    uuids = run(
        gm,
        """await hero.getTokenDocument({}, {parent: canvas.scene});
        return [hero.getDependentTokens(), hero.getActiveTokens(false, true)].map((tokens) =>
          tokens.map(({uuid}) => uuid));""",
    )

    placed, draft = (f"Scene.{id_of('Dock')}.Token.{id_}" for id_ in (id_of("Hero"), "null"))
    assert uuids == [[placed, draft if generation == 13 else None], [placed]]
