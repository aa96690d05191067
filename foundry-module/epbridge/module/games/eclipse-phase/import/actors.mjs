// Writes a character that the bridge has read into the world, as a new actor or over an old one.

import { APTITUDES, FIGURES, REPLACED_FIELDS } from "../../../../game-data/eclipse-phase.mjs";
import { deletion } from "../../../core/compat.mjs";
import { MOD } from "../../../core/ids.mjs";
import { CHARACTER, NPC } from "../ids.mjs";
import { isCharacter, stored } from "../models/character.mjs";

/** @typedef {{items: string[], skills: string[], notes: string}} Brought What the last import put there. */

/** @param {string} name */
export const namesake = (name) =>
  game.actors.find(
    (actor) => isCharacter(actor) && actor.name.localeCompare(name, "en", { sensitivity: "base" }) === 0,
  );

/**
 * @param {string[]} keys
 * @param {unknown} value
 */
const all = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));

/** @param {Wire.Imported} character */
function partsOf({ sheet: { type, items = {}, ...system }, notes }) {
  const documents = Object.entries(items).map(([_id, { type, name, ...figures }]) => {
    // An update merges, so a bonus that has gone must be written as zero.
    const own = /** @type {Record<string, any>} */ (figures);
    for (const row of ["bonuses", "aptitudes"]) own[row] &&= { ...all(APTITUDES, 0), ...own[row] };
    return { _id, type, name, system: JSON.parse(JSON.stringify(own)) };
  });
  /** @type {Brought} */
  const brought = { items: Object.keys(items), skills: Object.keys(system.skills ?? {}), notes };
  return { system, items: documents, flags: { [MOD]: { brought } } };
}

/**
 * @param {Wire.Imported} character
 * @param {{name: string, role: string}} choices `role` is "npc", "character", or the id of its player.
 */
export function create(character, { name, role }) {
  const { system, items, flags } = partsOf(character);
  const ownership = game.users.has(role) ? { [role]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER } : {};
  const type = role === "npc" ? NPC : CHARACTER;
  const data = { name, type, system: { ...system, notes: character.notes }, items, flags, ownership };
  return Actor.create(/** @type {any} */ (data));
}

/**
 * Imports a character over an actor. What play has done stays:
 * damage, stress, Moxie spent, rounds fired, and all that was added by hand.
 * @param {Actor.Implementation} actor
 * @param {Wire.Imported} character
 */
export async function update(actor, character) {
  const { system, items, flags } = partsOf(character);
  const [now, brought] = [stored(actor), flags[MOD].brought];
  /** @type {Brought} */
  const before = /** @type {any} */ (actor.flags)[MOD]?.brought ?? { items: [], skills: [], notes: "" };
  const held = (/** @type {string} */ id) => actor.items.has(id);
  const dropped = before.items.filter((id) => held(id) && !brought.items.includes(id));
  const [known, added] = [true, false].map(
    (had) => /** @type {any[]} */ (items.filter(({ _id }) => held(_id) === had)),
  );
  await actor.updateEmbeddedDocuments(
    "Item",
    known.map(({ type, ...changes }) => changes),
  );
  await actor.createEmbeddedDocuments("Item", added, { keepId: true });

  const ownNotes = now.notes.replace(before.notes, "").trim();
  const max = system.moxie?.max ?? 0;
  /** @type {Record<string, unknown>} */
  const changes = {
    flags,
    system: {
      ...Object.fromEntries(REPLACED_FIELDS.map((field) => [field, Reflect.get(system, field)])),
      morph: system.morph ?? now.morph,
      moxie: { max, value: Math.min(max, now.moxie.value) },
      overrides: { ...all([...APTITUDES, ...FIGURES], null), ...system.overrides },
      gear: Object.fromEntries(Object.entries(system.gear ?? {}).filter(([id]) => !(id in now.gear))),
      notes: [character.notes, ownNotes].filter(Boolean).join("\n\n"),
    },
  };
  await actor.update(changes);
  const forgotten = before.skills.filter((key) => key in now.skills && !brought.skills.includes(key));
  await actor.update(Object.assign({}, ...forgotten.map((key) => deletion(["system", "skills", key]))));
  await actor.deleteEmbeddedDocuments("Item", dropped);
  return actor;
}
