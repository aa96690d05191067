// A skill or weapon dragged from a sheet to the hotbar becomes a macro.

import { MOD, iconPath } from "../core/ids.mjs";
import { isElement } from "../core/markup.mjs";

/**
 * @typedef {object} Dragged
 * @property {"epbridge"} type
 * @property {"roll" | "attack"} call
 * @property {string} what
 * @property {string} name
 * @property {string} [actor]
 */

/**
 * An NPC's macro is left to whichever token is selected, so that one serves all six guards.
 * @param {DragEvent} event
 * @param {Actor.Implementation} actor
 */
export function startDrag(event, actor) {
  const button = /** @type {HTMLElement} */ (event.target).closest?.("[draggable=true][data-macro]");
  if (!isElement(button)) return;
  const { basis, weapon, macro: name = "" } = button.dataset;
  /** @type {Dragged} */
  const dragged = { type: MOD, call: weapon ? "attack" : "roll", what: String(weapon ?? basis), name };
  if (!actor.isToken && actor.prototypeToken.actorLink) dragged.actor = actor.uuid;
  else if (weapon) dragged.what = actor.items.get(weapon)?.name ?? weapon;
  event.dataTransfer?.setData("text/plain", JSON.stringify(dragged));
}

/**
 * @param {Dragged} dragged
 * @param {number} slot
 */
async function assign({ call, what, name, actor }, slot) {
  const [method, icon] = call === "attack" ? ["attack", "attack"] : ["roll", "test"];
  const values = [what, { actor }].map((value) => JSON.stringify(value)).join(", ");
  const command = `game.modules.get("${MOD}").api.${method}(${values});`;
  const made = game.macros.find((macro) => macro.isAuthor && macro.command === command);
  const macro = made ?? (await Macro.create({ name, type: "script", command, img: iconPath(icon) }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

/**
 * @param {unknown} _hotbar
 * @param {any} data
 * @param {number | string} slot
 * @returns {false | void} False, at once, keeps Foundry from handling the drop.
 */
export function dropOnHotbar(_hotbar, data, slot) {
  if (data?.type !== MOD) return;
  assign(data, Number(slot));
  return false;
}
