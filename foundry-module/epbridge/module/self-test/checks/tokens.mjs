// Checks tokens and scenes as documents, which the relay must read even when it is viewing another scene.

import { areaData, areaKind, areasOf, backdrop, backdropOf, deletion } from "../../core/compat.mjs";
import { MOD, iconPath } from "../../core/ids.mjs";
import { placedTokens } from "../../core/lookup.mjs";
import { storeNotes } from "../../documents/notes.mjs";
import { placeOf } from "../../documents/places.mjs";
import { find } from "../../documents/snapshots.mjs";
import { statusId } from "../../documents/statuses.mjs";
import { stored } from "../../games/eclipse-phase/models/character.mjs";
import { MOONLIGHT } from "../../games/moonlight/actors.mjs";
import { same, until } from "../expect.mjs";
import { GRID } from "../fixtures.mjs";
import { skillsOf, write } from "./documents.mjs";

/**
 * An actor and two unlinked tokens of it.
 * @param {import("../fixtures.mjs").Fixtures} fixtures
 */
async function twoUnlinked(fixtures) {
  const base = await fixtures.actor({ system: { skills: { fray: { points: 10 } } } });
  return { base, first: await fixtures.token(base), second: await fixtures.token(base) };
}

/** @type {import("../fixtures.mjs").Checks} */
export const tokens = {
  async linked(fixtures) {
    const actor = await fixtures.actor();
    const token = await fixtures.token(actor, { actorLink: true });
    same("token.actor", [token.actor === actor, actor.isToken], [true, false]);
    same("fromUuidSync", find(token.uuid)?.actor === actor, true);
  },

  async copies(fixtures) {
    const [{ base, first, second }, updated] = [
      await twoUnlinked(fixtures),
      fixtures.recordHook("updateActor"),
    ];
    const { uuid } = first.actor;
    same("token.actor.uuid", uuid, `Scene.${first.parent?.id}.Token.${first.id}.Actor.${base.id}`);
    await write(first.actor, { "system.stress": 4 });
    same(
      "token.delta",
      [first.actor, second.actor, base].map((each) => stored(each).stress),
      [4, 0, 0],
    );
    same("fromUuidSync", find(uuid)?.token === first, true);
    same(
      "updateActor",
      updated.some(([each]) => each.uuid === uuid),
      true,
    );
  },

  async options(fixtures) {
    const [{ base, first }, updated] = [await twoUnlinked(fixtures), fixtures.recordHook("updateActor")];
    for (const actor of [first.actor, base]) {
      await actor.update(
        /** @type {{}} */ ({ system: { notes: actor.uuid } }),
        /** @type {{}} */ ({ [MOD]: actor.uuid }),
      );
      same(
        "updateActor",
        updated.some(([each, , options]) => each.uuid === actor.uuid && options[MOD] === actor.uuid),
        true,
      );
    }
  },

  async inheritance(fixtures) {
    const { base, first, second } = await twoUnlinked(fixtures);
    await write(first.actor, { "system.moxie.max": 4 });
    await storeNotes(first.actor, "");
    await write(base, { "system.moxie.max": 2, "system.notes": "base" });
    const seen = [first, second].map(({ actor }) => [stored(actor).moxie.max, stored(actor).notes]);
    same("token.actor", seen.flat(), [4, "", 2, "base"]);
    const dependents = placedTokens(base).map(({ id }) => id);
    same("actor.getDependentTokens", dependents.sort(), [first.id, second.id].sort());
  },

  async deletion(fixtures) {
    const { base, first } = await twoUnlinked(fixtures);
    await write(first.actor, { "system.skills.blades.points": 20 });
    same("system.skills", skillsOf(first.actor), ["blades", "fray"]);
    await write(first.actor, deletion(["system", "skills", "blades"]));
    same("system.skills", skillsOf(first.actor), ["fray"]);
    await write(base, deletion(["system", "skills", "fray"]));
    same("token.actor", skillsOf(first.actor), []);
  },

  async statuses(fixtures) {
    const [{ base, first, second }, id] = [await twoUnlinked(fixtures), statusId("knocked_down")];
    await first.actor.toggleStatusEffect(id, { active: true });
    const shown = () => [first.actor, second.actor, base].map(({ statuses }) => statuses.has(id));
    await until("actor.statuses", () => shown().includes(true));
    same("actor.statuses", shown(), [true, false, false]);
  },

  async hooks(fixtures) {
    const wereCalledFor = fixtures.expectHooks(["createToken", "updateToken", "deleteToken"]);
    const [token, updated] = [
      await fixtures.token(await fixtures.actor()),
      fixtures.recordHook("updateToken"),
    ];
    const { uuid } = token;
    await token.update({ actorLink: true });
    await token.delete();
    wereCalledFor({ uuid });
    same(
      "updateToken",
      updated.some(([, changed]) => "actorLink" in changed),
      true,
    );
  },

  async bars(fixtures) {
    const token = await fixtures.token(await fixtures.actor());
    const { type, attribute, editable } = token.getBarAttribute("bar1") ?? {};
    same("token.getBarAttribute", [type, attribute, editable], ["bar", "derived.health", true]);
  },

  async prepared_bars(fixtures) {
    const system = {
      reserve: { value: 5, max: 5 },
      conflict: "a",
      losses: { b: { conflict: "a", points: 2 } },
    };
    const actor = await fixtures.actor({ type: MOONLIGHT });
    const token = await fixtures.token(actor, { actorLink: true });
    // Change this tab's copy only: a stored Reserve whose conflict does not exist would be cleared.
    actor.updateSource(/** @type {any} */ ({ system }));
    actor.prepareData();
    same("prepareDerivedData", token.getBarAttribute("bar1")?.value, 3);
  },

  async places(fixtures) {
    const big = { x: 200, y: 400, width: 2, height: 2, elevation: 6 };
    const { x, y, elevation, width, depth } = placeOf(await fixtures.token(await fixtures.actor(), big));
    same("token.getCenterPoint", [x, y, elevation, width, depth], [6, 10, 6, 4, 4]);
  },

  async hexagons(fixtures) {
    const grid = { ...GRID, type: CONST.GRID_TYPES.HEXODDR };
    const [token] = (await fixtures.newScene({ grid, tokens: [{ name: "hex", x: 200, y: 0 }] })).tokens;
    const { x, y } = token.getCenterPoint();
    // A hexagon 100 from side to side is 115 from corner to corner.
    same("token.getCenterPoint", [x, y].map(Math.round), [250, 58]);
  },

  async areas(fixtures) {
    const scene = await fixtures.scene();
    const drawn = [null, 30].map((angle) => ({
      ...areaData(scene, { x: 500, y: 500, radius: 200, direction: 90, angle }, "#62d0e0", scene.name),
      flags: { [MOD]: { card: "test" } },
    }));
    await scene.createEmbeddedDocuments(areaKind(), drawn);
    same(
      areaKind(),
      areasOf(scene).map(({ flags }) => flags[MOD]?.card),
      ["test", "test"],
    );
    await scene.deleteEmbeddedDocuments(
      areaKind(),
      areasOf(scene).map(({ id }) => id),
    );
    same(areaKind(), areasOf(scene).length, 0);
  },

  async backdrop(fixtures) {
    const scene = await fixtures.newScene(backdrop(iconPath("test"), "test"));
    same("background.src", backdropOf(scene), iconPath("test"));
  },

  async with_scene(fixtures) {
    const [{ id: actorId }, _id] = [await fixtures.actor(), foundry.utils.randomID()];
    const scene = await fixtures.newScene({ tokens: [{ _id, name: "copy", actorId }] });
    same("scene.tokens", scene.tokens.get(_id)?.actor?.isToken, true);
  },
};
