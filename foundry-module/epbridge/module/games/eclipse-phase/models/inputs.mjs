import { otherData } from "../../../documents/from-sheets.mjs";
import { forTheRules } from "../../../documents/models.mjs";
import { ACTOR_SHAPES, ITEM_SHAPES } from "../generated/shapes.mjs";
import { CHARACTER } from "../ids.mjs";

/** @type {Record<string, import("../../../documents/models.mjs").Shape>} */
const SHAPES = ITEM_SHAPES;

/**
 * A character as the bridge reads it, with its Items. An NPC is sent as a character too.
 * @param {Actor.Implementation} actor
 * @param {import("./character.mjs").Stored} system
 * @returns {Wire.CharacterSheet}
 */
export function characterInputs(actor, system, whole = false) {
  const items = actor.items
    .filter(({ type }) => type in SHAPES)
    .map((item) => {
      const { id, type, name } = item;
      const fields = forTheRules(SHAPES[type], { type, name, ...item.toObject().system }, whole);
      return [id, whole ? { ...fields, other_data: otherData(item) } : fields];
    });
  const sheet = forTheRules(ACTOR_SHAPES[CHARACTER], system, whole);
  return { type: CHARACTER, ...sheet, items: Object.fromEntries(items) };
}
