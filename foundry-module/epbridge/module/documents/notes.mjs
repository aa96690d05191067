// The notes of an actor or an Item.
//
// `rich_notes` is HTML. An actor also has `notes`, plain text that an import or release 0.1.0 has written. It stays
// as it is until someone edits it, so it is never taken for HTML, wherever the actor has been kept meanwhile.

import { withoutControls, html, isElement } from "../core/markup.mjs";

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
 * An actor's notes, followed by those of an Item that it no longer has.
 * @param {Actor.Implementation} holder
 * @param {string} name The Item's.
 * @param {string} notes
 */
export const withItemNotes = (holder, name, notes) => notesOf(holder) + html`<h3>${name}</h3>`.source + notes;

const SECRET = "section.secret[id]";

/** @param {string} source */
const parsed = (source) =>
  Object.assign(document.createElement("template"), { innerHTML: withoutControls(source) });

/**
 * A paragraph or other block as it is compared: without its runs of spaces, or whether its secrets are revealed.
 * @param {Node} block
 */
const wording = (block) =>
  (isElement(block) ? block.outerHTML : String(block.textContent))
    .replace(/<section [^>]*>/g, "<section>")
    .replace(/\s+/g, " ");

/**
 * Joins two edits of the same notes: one's own, then the blocks that the other has added or changed.
 * @param {string} stored What both started from.
 * @param {string} own
 * @param {string} theirs
 * @returns {{whole: string, wasEditedMeanwhile: boolean}} `wasEditedMeanwhile` if there are any such blocks.
 */
export function joinedNotes(stored, own, theirs) {
  if (theirs === stored) return { whole: own, wasEditedMeanwhile: false };
  const [before, mine, other] = [stored, own, theirs].map(parsed);
  const known = new Set([...before.content.childNodes, ...mine.content.childNodes].map(wording));
  const added = [...other.content.childNodes].filter((block) => !known.has(wording(block)));
  for (const secret of other.content.querySelectorAll(SECRET)) {
    const [old, twin] = [before, mine].map(({ content }) => content.getElementById(secret.id));
    if (!twin) continue;
    // The other's hiding always counts. Their revealing does so only for the words that they saw.
    const counts = !secret.matches(".revealed") || wording(twin) === wording(secret);
    if (old && old.className !== secret.className && counts) twin.className = secret.className;
    // Foundry finds a secret by its id, and would reveal the first that has it.
    secret.id = `secret-${foundry.utils.randomID()}`;
  }
  if (added.length > 0) mine.content.append(document.createElement("hr"), ...added);
  return { whole: mine.innerHTML, wasEditedMeanwhile: added.length > 0 };
}

/**
 * Replaces all of a document's notes.
 * @param {Noted} document
 * @param {string} rich_notes
 * @returns {Promise<unknown>} Undefined if Foundry stored nothing.
 */
export function storeNotes(document, rich_notes) {
  const system = { rich_notes, ...("notes" in storedOn(document) && { notes: "" }) };
  // Foundry would drop a part that an unlinked token shows already, and its base's next edit would show through.
  const diff = !(document instanceof Actor && document.isToken);
  return /** @type {Actor.Implementation} */ (document).update(/** @type {any} */ ({ system }), { diff });
}
