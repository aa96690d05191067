// Items dropped on a character's sheet or token. One from another character changes hands, and any other is
// copied. A copied morph opens the dialog for resleeving, unless it is the character's first.

import { t } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { lookUp, referenceTo } from "../../../core/lookup.mjs";
import { inform, warn } from "../../../core/notify.mjs";
import { dragged } from "../../../ui/dragged.mjs";
import { isOnEditor } from "../../../ui/notes.mjs";
import { handOver } from "../belongings/hand-over.mjs";
import { MORPH } from "../ids.mjs";
import { openResleeve } from "../mind/resleeve-dialog.mjs";
import { activeMorph, isCharacter } from "../models/character.mjs";
import { CATALOG_DRAG, ENTRIES, fromCatalog, give } from "./catalog.mjs";

/** @import { Dragged } from "../../../ui/dragged.mjs" */

/**
 * Whether one of the module's Items is being dropped. Anything else is left to Foundry. The answer is needed
 * before the event handler returns, so for a compendium's Item it comes from the index.
 * @param {Dragged} data
 */
function isOurs({ type, id = "", uuid }) {
  if (type === CATALOG_DRAG) return Object.hasOwn(ENTRIES, id);
  return type === "Item" && String(lookUp(String(uuid))?.type).startsWith(`${MOD}.`);
}

/**
 * The dropped Item, if it is on one of the world's characters.
 * @param {Dragged} data
 * @returns {Item.Implementation | null}
 */
function heldItem({ type = "", uuid = "" }) {
  const item = ["Item", MOD].includes(type) && !uuid.startsWith("Compendium.") && lookUp(uuid);
  return item && isCharacter(item.parent) && item.type.startsWith(`${MOD}.`) ? item : null;
}

/**
 * Hands an Item over, unless it was dropped where it is.
 * @param {Item.Implementation} item
 * @param {Actor.Implementation} actor
 * @param {string} reference
 */
function move(item, actor, reference) {
  if (item.parent?.uuid !== actor.uuid) handOver(item, reference);
}

/**
 * @param {Actor.Implementation} actor
 * @param {Dragged} data
 */
async function receive(actor, { type, id = "", uuid = "" }) {
  const listed = type === CATALOG_DRAG;
  /** @type {any} */
  const found = listed ? null : await foundry.utils.fromUuid(uuid);
  if (!listed && !found) return null;
  const { _id, ...item } = listed ? { _id: null, ...fromCatalog(id) } : found.toObject();
  const created = await give(actor, item);
  if (created && item.type === MORPH && created.id !== activeMorph(actor)?.id)
    openResleeve(actor, String(created.id));
  return created;
}

/** @param {{element: HTMLElement, actor: Actor.Implementation}} sheet */
export function acceptDrops({ element, actor }) {
  /** @param {DragEvent} event */
  function onDrop(event) {
    if (isOnEditor(event)) return;
    const data = dragged(event);
    const held = heldItem(data);
    if (!held && !(actor.isOwner && isOurs(data))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (held) move(held, actor, referenceTo(actor));
    else receive(actor, data);
  }
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", onDrop, { capture: true });
}

/** @param {{x: number, y: number}} point */
function tokenAt({ x, y }) {
  const half = (canvas.grid?.size ?? 0) / 2;
  return canvas.tokens?.placeables.findLast(
    ({ visible, center, document: { width, height } }) =>
      visible && Math.abs(x - center.x) <= width * half && Math.abs(y - center.y) <= height * half,
  )?.document;
}

/**
 * @param {unknown} _canvas
 * @param {Dragged & {x: number, y: number}} data
 */
export function dropOnToken(_canvas, data) {
  const held = heldItem(data);
  const token = held || isOurs(data) ? tokenAt(data) : null;
  if (!token) return true;
  if (!isCharacter(token.actor)) {
    // Another module may have a use for the drop, such as a chest, so it is not stopped.
    if (held) warn(t("handover.no_sheet", { item: held.name }));
    return true;
  }
  if (held) {
    move(held, token.actor, token.uuid);
    return false;
  }
  if (!token.actor.isOwner) return true;
  receive(token.actor, data).then(
    (item) => item && inform(t("catalog.given", { item: item.name, name: token.name })),
  );
  return false;
}
