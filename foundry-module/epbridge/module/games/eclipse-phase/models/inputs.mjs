import { truncateName } from "../../../documents/snapshots.mjs";
import { CHARACTER } from "../ids.mjs";
import { ITEM_MODELS } from "./items.mjs";

/** @import { Stored } from "./character.mjs" */

/**
 * What the rules may read: no notes, and none of the figures that they made themselves.
 * @param {Actor.Implementation} actor
 * @param {Stored} system
 * @returns {Wire.CharacterSheet}
 */
export function characterInputs(actor, { derived, notes, skills, ...system }) {
  const items = actor.items
    .filter((item) => item.type in ITEM_MODELS)
    .map((item) => {
      const { version, ...figures } = /** @type {Record<string, unknown>} */ (item.toObject().system);
      if (typeof figures.dv === "string") figures.dv = truncateName(figures.dv);
      return [item.id, { type: item.type, name: truncateName(item.name), ...figures }];
    });
  const named = Object.entries(skills).map(([key, skill]) => [
    key,
    {
      ...skill,
      field: truncateName(skill.field ?? ""),
      specialization: truncateName(skill.specialization ?? ""),
    },
  ]);
  return { type: CHARACTER, ...system, skills: Object.fromEntries(named), items: Object.fromEntries(items) };
}
