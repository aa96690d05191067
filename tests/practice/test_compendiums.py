"""A world's own compendiums."""

from practice.sample import failure, id_of, run

GUARD = f"Compendium.world.foes.Actor.{id_of('Guard')}"
EXPORT = """const { CompendiumCollection } = foundry.documents.collections;
  const pack = await CompendiumCollection.createCompendium({ type: "Actor", label: "Foes" });
  await pack.importDocument(guard, { keepId: true });"""


def test_a_compendiums_actor_is_another_document_even_with_the_same_id(gm, table):
    run(gm, EXPORT)
    gm.reload()

    assert run(gm, "return fromUuidSync(arg) instanceof Actor;", GUARD) is False
    assert "synchronously" in failure(gm, f"fromUuidSync('{GUARD}.Item.{id_of('Baton')}')")
    body = """const copy = await fromUuid(arg);
      await copy.update({ name: "Spare" });
      await copy.items.contents[0].delete();
      const imported = await game.actors.importFromCompendium(copy.compendium, copy.id);
      return [guard.name, guard.items.size, copy.getDependentTokens().length,
        imported.name, imported.items.has(guard.items.contents[0].id),
        imported.id === guard.id, imported._stats.compendiumSource];"""
    assert run(gm, body, GUARD) == ["Guard", 1, 0, "Spare", False, False, GUARD]
    assert table.world()["packs"][0]["actors"][0]["name"] == "Spare"


def test_a_compendium_is_not_written_by_players_nor_while_it_is_locked(gm, alice):
    rename = f"(await fromUuid('{GUARD}')).update({{ name: 'Spare' }})"
    run(gm, EXPORT)
    alice.catch_up()

    assert "lacks permission" in failure(alice, rename)
    run(gm, "await game.packs.get('world.foes').configure({ locked: true });")
    assert "locked" in failure(gm, rename)
    assert run(gm, "return (await fromUuid(arg)).sheet.isEditable;", GUARD) is False
