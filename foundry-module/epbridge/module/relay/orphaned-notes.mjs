// Keeps what was written on an Item that an undo or an amendment removes, such as a gift that goes back as it
// was given. The text is added to the notes of whoever held it, so nobody new can read it.

import { notesOf, storeNotes, withItemNotes } from "../documents/notes.mjs";
import { find } from "../documents/snapshots.mjs";
import { attempt } from "./writes.mjs";

/**
 * Reads the notes of the Items that an outcome is about to delete.
 * @param {Wire.Outcome} outcome
 * @returns {() => Promise<void>} To call once it is written. It keeps those that no Item has any more.
 */
export function watchItemNotes({ card, patches }) {
  const actors = patches.flatMap(({ uuid }) => find(uuid)?.actor ?? []);
  const atRisk = patches.flatMap(({ uuid, items = [] }) => {
    const holder = find(uuid)?.actor;
    return items.flatMap(({ id, action }) => {
      const item = card.revision > 1 && action === "delete" && holder?.items.get(id);
      return holder && item && notesOf(item) ? { holder, name: item.name, notes: notesOf(item) } : [];
    });
  });
  return async () => {
    for (const { holder, name, notes } of atRisk) {
      if (!actors.some(({ items }) => items.some((item) => notesOf(item) === notes)))
        await attempt(storeNotes(holder, withItemNotes(holder, name, notes)));
    }
  };
}
