// The sidebar's lists of actors, Items and journal entries.

import { ApplicationV2 } from "../applications/application.mjs";
import { DialogV2 } from "../applications/dialog.mjs";
import { listen } from "../core/events.mjs";
import { dragData, h, redraw } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { Folder } from "../documents/folder.mjs";
import { WORLD_COLLECTIONS, collectionOf, fromUuid } from "../documents/registry.mjs";
import { iconButton } from "./icons.mjs";

/**
 * Asks for the name of something new and, if there is a choice, for its type.
 * @param {string} title A key of the table's own sentences.
 * @param {[value: string, label: string][]} types
 * @param {string} [usual]
 * @returns {Promise<{name: string, type?: string} | null>}
 */
export async function askName(title, types = [], usual) {
  const options = types.map(([value, label]) => h("option", { value, selected: value === usual }, label));
  const content = h(
    "div",
    {},
    h("label.form-group", {}, t("Actors.Name"), h("input", { type: "text", name: "name", autofocus: true })),
    types.length > 0 && h("label.form-group", {}, t("Actors.Type"), h("select", { name: "type" }, options)),
  );
  const label = `TABLE.${title}`;
  const data = await DialogV2.input({ window: { title: label }, content, ok: { label } });
  return data && { ...data, name: data.name || new Map(types).get(data.type) || t("Directory.Unnamed") };
}

async function createEntry(kind) {
  const cls = CONFIG[kind].documentClass;
  const label = (type) =>
    game.i18n.has(`TYPES.${kind}.${type}`) ? game.i18n.localize(`TYPES.${kind}.${type}`) : type;
  const types = cls.metadata.hasTypeData ? cls.TYPES.map((type) => [type, label(type)]) : [];
  const data = await askName(`Directory.Create.${kind}`, types, types.length > 0 && CONFIG[kind].defaultType);
  const made = data && (await cls.create({ ...data, ...(kind === "JournalEntry" && { pages: [data] }) }));
  made?.sheet.render({ force: true });
}

async function createFolder(type) {
  const data = await askName("Directory.Create.Folder");
  if (data) await Folder.create({ ...data, type });
}

const drags = (data) => ({
  draggable: "true",
  ondragstart: ({ dataTransfer }) => dataTransfer.setData("text/plain", JSON.stringify(data)),
});

/**
 * The attributes of an element on which documents of one type can be dropped.
 * @param {string} type
 * @param {(document: object) => unknown} take
 */
export const takesDrops = (type, take) => ({
  ondragover: (event) => event.preventDefault(),
  async ondrop(event) {
    event.preventDefault();
    event.stopPropagation();
    const data = dragData(event);
    const document = data.type === type && game.user.isGM && (await fromUuid(data.uuid));
    if (document) await take(document);
  },
});

/**
 * The button that opens a document, and by which it is dragged.
 * @param {string} type
 * @param {{_id: string, name: string, img?: string, uuid: string}} entry
 */
export function entryButton(type, { _id, name, img, uuid }) {
  const onclick = async () => (await fromUuid(uuid)).sheet.render({ force: true });
  const attributes = { "data-entry-id": _id, "data-key": uuid, onclick, ...drags({ type, uuid }) };
  return h(
    "button.directory-item",
    attributes,
    img && h("img", { src: img, alt: "", draggable: "false" }),
    name,
  );
}

function entryView(document) {
  const name = t("Directory.Copy", { name: document.name });
  const onclick = () => document.clone({ name }, { save: true, addSource: true });
  // It stands for the entry of Foundry's context menu.
  const duplicate = game.user.isGM && iconButton("copy", t("Directory.Duplicate"), { onclick });
  return h(
    "li",
    {},
    entryButton(document.documentName, { ...document._source, uuid: document.uuid }),
    duplicate,
  );
}

/** One of the world's own documents moves to the folder. Any other is copied there. */
function place(document, folder) {
  if (!document.pack && !document.parent) return document.update({ folder });
  const collection = collectionOf(document.documentName, null);
  if (!document.parent) return collection.importFromCompendium(document.compendium, document.id, { folder });
  return document.constructor.create({ ...collection.fromCompendium(document), folder });
}

const listed = (documents) =>
  documents
    .filter(({ visible }) => visible)
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(entryView);

function folderView(folder) {
  const entries = listed(folder.contents);
  if (!game.user.isGM && entries.length === 0) return null;
  const drops = takesDrops(folder.type, (document) => place(document, folder.id));
  const header = h("header", drags(folder.toDragData()), folder.name);
  return h("li.folder", { "data-folder-id": folder.id, ...drops }, header, h("ol", {}, entries));
}

/** As in Foundry, each render replaces all its content, so whatever a hook added is lost. */
class DocumentDirectory extends ApplicationV2 {
  static DEFAULT_OPTIONS = { window: { frame: false, positioned: false } };

  async _renderFrame() {
    return document.getElementById(this.id);
  }

  _insertElement() {}

  _renderHTML() {}

  _replaceHTML(_result, content) {
    const { kind } = this.options;
    const folders = game.folders.filter(({ type }) => type === kind);
    const loose = collectionOf(kind, null).filter(({ _source }) => !game.folders.has(_source.folder));
    const actions = game.user.isGM && [
      h(
        "button",
        { "data-action": "createEntry", onclick: () => createEntry(kind) },
        t(`Directory.Create.${kind}`),
      ),
      iconButton("folder", t("Directory.Create.Folder"), { onclick: () => createFolder(kind) }),
    ];
    const drops = takesDrops(kind, (document) => place(document, null));
    redraw(
      content,
      h("header.directory-header", {}, h("div.header-actions", {}, actions)),
      h("ol.directory-list", drops, folders.map(folderView), listed(loose)),
    );
  }
}

// Foundry names a render hook after each class.
const DIRECTORIES = {
  Actor: class ActorDirectory extends DocumentDirectory {},
  Item: class ItemDirectory extends DocumentDirectory {},
  JournalEntry: class JournalDirectory extends DocumentDirectory {},
};

/** @param {keyof DIRECTORIES} kind */
export const showDirectory = (kind) => async () => {
  const directory = new DIRECTORIES[kind]({ id: WORLD_COLLECTIONS[kind], kind });
  listen("documents", (type) => [kind, "Folder"].includes(type) && directory.render());
  await directory.render({ force: true });
};
