// Every ready-made Item, searching by name, and giving one to a character.

import { CATALOG, STOCK } from "../../../game-data/catalog.mjs";
import { activeMorph } from "../../documents/character.mjs";
import { MOD, MORPH } from "../../ids.mjs";

export const ENTRIES =
  /** @type {Record<string, {names: Record<string, string>, type: string, system: Record<string, any>}>} */ ({
    ...CATALOG,
    ...STOCK,
  });

/** @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();

/**
 * Whether every word typed is in the text, whatever its case and accents.
 * @param {string} text
 * @param {string} search
 */
export const matches = (text, search) =>
  folded(search)
    .split(/\s+/)
    .every((word) => folded(text).includes(word));

/**
 * An Item with the catalogue's figures, named in this user's language.
 * @param {string} id
 */
export function fromCatalog(id) {
  const { names, type, system } = ENTRIES[id];
  return { type, name: names[game.i18n.lang] ?? names.en, system: structuredClone(system) };
}

/** @param {(entry: (typeof ENTRIES)[string]) => boolean} wanted */
export const catalogIds = (wanted) =>
  Object.keys(ENTRIES)
    .filter((id) => wanted(ENTRIES[id]))
    .map((id) => [id, fromCatalog(id).name])
    .sort(([, a], [, b]) => a.localeCompare(b, game.i18n.lang))
    .map(([id]) => id);

export const CATALOG_DRAG = `${MOD}.catalog`;

/**
 * @param {Actor.Implementation} actor
 * @param {{type: string, name: string, system: Record<string, any>}} item
 */
export async function give(actor, item) {
  const morph = activeMorph(actor)?.id ?? null;
  // Naming the morph in use keeps a new one from being taken for it.
  if (item.type === MORPH) await actor.update(/** @type {any} */ ({ system: { morph } }));
  if (item.system.kind === "implant") item.system.morph = morph;
  const [created] = (await actor.createEmbeddedDocuments("Item", [/** @type {any} */ (item)])) ?? [];
  return created;
}
