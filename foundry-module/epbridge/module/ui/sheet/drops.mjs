// Items dropped on a character's sheet. A morph is an offer to resleeve.

import { lookUp } from "../../documents/lookup.mjs";
import { MOD, MORPH } from "../../ids.mjs";
import { ResleeveDialog } from "../deeds/resleeve-dialog.mjs";
import { CATALOG_DRAG, ENTRIES, fromCatalog, give } from "./catalog.mjs";

/** @param {DragEvent} event */
function dragged(event) {
  try {
    return JSON.parse(event.dataTransfer?.getData("text/plain") ?? "") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {Actor.Implementation} actor
 * @param {any} item
 */
async function receive(actor, item) {
  const created = await give(actor, item);
  if (created && item.type === MORPH) ResleeveDialog.open(actor, String(created.id));
}

/**
 * Anything but one of the module's Items is left to Foundry.
 * @param {{element: HTMLElement, actor: Actor.Implementation}} sheet
 */
export function acceptDrops({ element, actor }) {
  /** @param {DragEvent} event */
  async function onDrop(event) {
    const { type, id, uuid } = dragged(event);
    const listed = type === CATALOG_DRAG && Object.hasOwn(ENTRIES, id);
    // A compendium's index has the type too, and must be read before the event has moved on.
    const isOurs = type === "Item" && String(lookUp(String(uuid))?.type).startsWith(`${MOD}.`);
    if (!actor.isOwner || !(listed || isOurs)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    /** @type {any} */
    const found = listed ? null : await foundry.utils.fromUuid(uuid);
    if (!listed && (!found || found.parent?.uuid === actor.uuid)) return;
    const { _id, ...item } = listed ? { _id: null, ...fromCatalog(id) } : found.toObject();
    await receive(actor, item);
  }
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", onDrop, { capture: true });
}
