// Notes that have been typed but not stored. They last as long as the browser's tab, through a reload.

import { MOD } from "../core/ids.mjs";

/** @typedef {{typed: string, stored: string}} Draft `stored` is the notes as they were when the typing began. */

/** @type {Map<string, Draft>} Those that the browser would not hold, such as one with a large picture. */
const overflow = new Map();

/** @param {{uuid: string}} document */
const keyOf = ({ uuid }) => `${MOD}.draft.${game.world.id}.${game.user.id}.${uuid}`;

/**
 * @param {{uuid: string}} document
 * @returns {Draft | null}
 */
export const draftOf = (document) =>
  overflow.get(keyOf(document)) ?? JSON.parse(sessionStorage.getItem(keyOf(document)) ?? "null");

/** @param {{uuid: string}} document */
export function forgetDraft(document) {
  overflow.delete(keyOf(document));
  sessionStorage.removeItem(keyOf(document));
}

/**
 * @param {{uuid: string}} document
 * @param {Draft} draft
 */
export function keepDraft(document, draft) {
  forgetDraft(document);
  try {
    sessionStorage.setItem(keyOf(document), JSON.stringify(draft));
  } catch {
    overflow.set(keyOf(document), draft);
  }
}
