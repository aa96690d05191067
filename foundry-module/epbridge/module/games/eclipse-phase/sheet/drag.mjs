// Dragging a skill or a weapon from a sheet, to drop it on the hotbar.

import { MOD } from "../../../core/ids.mjs";
import { isElement } from "../../../core/markup.mjs";

/**
 * @typedef {object} Dragged
 * @property {"epbridge"} type
 * @property {"roll" | "attack"} call
 * @property {string} what
 * @property {string} name
 * @property {string} [actor]
 */

/**
 * Describes the dragged button. An NPC's names no actor, so that one macro serves whichever token is selected.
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
