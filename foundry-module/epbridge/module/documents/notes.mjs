// The notes of an actor or an Item.
//
// `rich_notes` is HTML. An actor also has `notes`, plain text that an import or release 0.1.0 has written. It stays
// as it is until someone edits it, so it is never taken for HTML, wherever the actor has been kept meanwhile.

import { html } from "../core/markup.mjs";

/** @typedef {Actor.Implementation | Item.Implementation} Noted */

/** @param {Noted} document */
const storedOn = (document) => /** @type {{notes?: string, rich_notes?: string}} */ (document._source.system);

/**
 * Both parts of a document's notes, as HTML. Each line of the plain part is a paragraph.
 * @param {Noted} document
 */
export function partsOfNotes(document) {
  const { notes = "", rich_notes: rich = "" } = storedOn(document);
  const plain = notes && html`${notes.split(/\r?\n/).map((line) => html`<p>${line}</p>`)}`.source;
  // An unlinked token's own notes replace its base actor's, even once those have become rich.
  const base = document instanceof Actor && document.token?.baseActor;
  const isOverridden = base && notes && notes !== storedOn(base).notes && rich === storedOn(base).rich_notes;
  return { plain, rich: isOverridden ? "" : rich };
}

/** @param {Noted} document */
export function notesOf(document) {
  const { plain, rich } = partsOfNotes(document);
  return plain + rich;
}

/**
 * Replaces all of a document's notes.
 * @param {Noted} document
 * @param {string} rich_notes
 * @returns {Promise<unknown>} Undefined if Foundry stored nothing.
 */
export function storeNotes(document, rich_notes) {
  const system = { rich_notes, ...(storedOn(document).notes && { notes: "" }) };
  return /** @type {Actor.Implementation} */ (document).update(/** @type {any} */ ({ system }));
}
