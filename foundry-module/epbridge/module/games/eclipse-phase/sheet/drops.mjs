// Items dropped on a character's sheet or token. Dropping a morph opens the dialog for resleeving.

import { t } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { lookUp } from "../../../core/lookup.mjs";
import { inform } from "../../../core/notify.mjs";
import { MORPH } from "../ids.mjs";
import { openResleeve } from "../mind/resleeve-dialog.mjs";
import { isCharacter } from "../models/character.mjs";
import { CATALOG_DRAG, ENTRIES, fromCatalog, give } from "./catalog.mjs";

/** @typedef {{type?: string, id?: string, uuid?: string}} Dragged */

/**
 * @param {DragEvent} event
 * @returns {Dragged}
 */
function dragged(event) {
  try {
    return JSON.parse(event.dataTransfer?.getData("text/plain") ?? "") ?? {};
  } catch {
    return {};
  }
}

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
 * @param {Actor.Implementation} actor
 * @param {Dragged} data
 */
async function receive(actor, { type, id = "", uuid = "" }) {
  const listed = type === CATALOG_DRAG;
  /** @type {any} */
  const found = listed ? null : await foundry.utils.fromUuid(uuid);
  if (!listed && (!found || found.parent?.uuid === actor.uuid)) return null;
  const { _id, ...item } = listed ? { _id: null, ...fromCatalog(id) } : found.toObject();
  const created = await give(actor, item);
  if (created && item.type === MORPH) openResleeve(actor, String(created.id));
  return created;
}

/** @param {{element: HTMLElement, actor: Actor.Implementation}} sheet */
export function acceptDrops({ element, actor }) {
  /** @param {DragEvent} event */
  function onDrop(event) {
    const data = dragged(event);
    if (!actor.isOwner || !isOurs(data)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    receive(actor, data);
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
  const token = isOurs(data) ? tokenAt(data) : null;
  if (!token || !isCharacter(token.actor) || !token.actor.isOwner) return true;
  receive(token.actor, data).then(
    (item) => item && inform(t("catalog.given", { item: item.name, name: token.name })),
  );
  return false;
}
