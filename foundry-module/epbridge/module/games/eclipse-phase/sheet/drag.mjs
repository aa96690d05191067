// Dragging a skill or a weapon from a sheet, to drop it on the hotbar, and an Item, to hand it over.

import { MOD } from "../../../core/ids.mjs";
import { isElement } from "../../../core/markup.mjs";

/**
 * @typedef {object} Dragged
 * @property {"epbridge"} type
 * @property {"roll" | "attack"} call
 * @property {string} what
 * @property {string} name
 * @property {string} [actor]
 * @property {string} [uuid] The weapon's Item, for a drop on another character.
 */

/**
 * Describes the dragged button. An NPC's names no actor, so that one macro serves whichever token is selected.
 * @param {DragEvent} event
 * @param {Actor.Implementation} actor
 */
export function startDrag(event, actor) {
  const button = /** @type {HTMLElement} */ (event.target).closest?.("[draggable=true]");
  // A link in the notes is Foundry's to describe.
  if (!isElement(button, ":not(.ep-notes-box *)")) return;
  const { uuid } = actor.items.get(button.dataset.item ?? button.dataset.weapon ?? "") ?? {};
  if (!button.dataset.macro)
    return void event.dataTransfer?.setData("text/plain", JSON.stringify({ type: "Item", uuid }));
  const { basis, weapon, macro: name = "" } = button.dataset;
  /** @type {Dragged} */
  const dragged = { type: MOD, call: weapon ? "attack" : "roll", what: String(weapon ?? basis), name, uuid };
  if (!actor.isToken && actor.prototypeToken.actorLink) dragged.actor = actor.uuid;
  else if (weapon) dragged.what = actor.items.get(weapon)?.name ?? weapon;
  event.dataTransfer?.setData("text/plain", JSON.stringify(dragged));
}
