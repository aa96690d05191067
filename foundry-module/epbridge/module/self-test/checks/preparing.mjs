// Checks how Foundry handles links in text, the editor of notes, copies of actors, and compendiums.

import { t } from "../../core/i18n.mjs";
import { MOD } from "../../core/ids.mjs";
import { lookUp, placedTokens } from "../../core/lookup.mjs";
import { notesOf } from "../../documents/notes.mjs";
import { ARMOR } from "../../games/eclipse-phase/ids.mjs";
import { same, until } from "../expect.mjs";
import { packName } from "../fixtures.mjs";

/** @import { Fixtures } from "../fixtures.mjs" */

const SECRET = '<section class="secret" id="secret-0000"><p>secret</p></section>';

/**
 * Opens the sheet of a new Item that has these notes.
 * @param {Fixtures} fixtures
 * @param {string} rich_notes
 */
async function openNotes(fixtures, rich_notes) {
  const item = await fixtures.create("Item", { type: ARMOR, system: { rich_notes } });
  fixtures.afterwards(() => item.sheet.close());
  await item.sheet.render({ force: true });
  const find = (/** @type {string} */ selector) =>
    until(selector, () => item.sheet.element.querySelector(selector));
  return { item, find };
}

/** @param {Actor.Implementation} actor */
const itemIds = (actor) => actor.items.map(({ id }) => id);

/** @type {import("../fixtures.mjs").Checks} */
export const preparing = {
  async links(fixtures) {
    const { find } = await openNotes(fixtures, "<p>[[/ep perception]]{link}</p>");
    const link = await find(".ep-link a");
    same("CONFIG.TextEditor.enrichers", link.textContent, "link");
    // A link takes the second click of a double click, and rolls nothing.
    const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 2 });
    link.dispatchEvent(click);
    same("onRender", click.defaultPrevented, true);
  },

  async editor(fixtures) {
    const { item, find } = await openNotes(fixtures, "<p>one</p>");
    (await find("[data-notes=edit]")).click();
    // Our listener for the editor's "open" event gives it this role.
    const area = await find("prose-mirror [role=textbox]");
    area.querySelector("p").append(" two");
    await item.update({ "system.energy": 1 });
    await until("HTMLProseMirrorElement#value", () => area.closest("prose-mirror")?.value.includes("two"));
    (await find("prose-mirror [data-action=save]")).click();
    await until("save", () => notesOf(item).includes("one two"));
  },

  async secrets(fixtures) {
    const { item, find } = await openNotes(fixtures, SECRET);
    const hidden = await foundry.applications.ux.TextEditor.implementation.enrichHTML(SECRET, {
      secrets: false,
    });
    same("TextEditor.enrichHTML", hidden, "");
    (await find("secret-block button")).click();
    await until("HTMLSecretBlockElement#toggleRevealed", () => notesOf(item).includes("revealed"));
  },

  async copies(fixtures) {
    const actor = await fixtures.actor();
    await actor.setFlag(MOD, "stamp", "original");
    /** @type {any} */
    const copy = await actor.clone({ name: actor.name, type: actor.type }, { save: true });
    same("Document#clone", [itemIds(copy), copy.getFlag(MOD, "stamp")], [itemIds(actor), undefined]);
    const kept = { _id: foundry.utils.randomID(), flags: { [MOD]: { stamp: "original" } } };
    const made = await fixtures.actor(kept, { keepId: true, [MOD]: true });
    same("_preCreate options", [made.id, made.getFlag(MOD, "stamp")], [kept._id, "original"]);
  },

  async folders(fixtures) {
    const folder = await fixtures.create("Folder", { type: "Item" });
    const item = await fixtures.create("Item", { type: ARMOR, folder: folder.id });
    const { type, contents } = lookUp(folder.uuid);
    same("Folder#contents", [type, contents.length, contents[0] === item], ["Item", 1, true]);
  },

  async journal(fixtures) {
    const content = "<p>[[/ep perception]]</p>";
    const page = { name: t("self_test.prop"), type: "text", text: { content } };
    const { pages } = await fixtures.create("JournalEntry", { pages: [page] });
    same("JournalEntry#pages", pages.contents[0]?.text.content, content);
  },

  async compendium(fixtures) {
    const { CompendiumCollection } = foundry.documents.collections;
    /** @type {any} */
    const pack = await CompendiumCollection.createCompendium(
      /** @type {any} */ ({ type: "Actor", name: packName(), label: t("self_test.prop") }),
    );
    fixtures.afterwards(() => pack.deleteCompendium());
    const actor = await fixtures.actor();
    await fixtures.token(actor);
    const packed = await pack.importDocument(actor, { keepId: true });
    const found = [packed.pack, pack.index.get(packed.id)?.type, placedTokens(packed).length];
    same("CompendiumCollection#importDocument", found, [pack.collection, actor.type, 0]);
    same("ClientDocument#visible", packed.visible, true);
    const data = game.actors.fromCompendium(packed, { clearFolder: true });
    same("WorldCollection#fromCompendium", Object.hasOwn(data, "_id"), false);
    same("Actor.create", itemIds(await fixtures.actor(data)), itemIds(actor));
  },
};
