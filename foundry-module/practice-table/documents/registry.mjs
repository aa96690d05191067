/** The world's collections of documents, and how a document is stored in one or found by its UUID. */

import { Collection } from "../core/collection.mjs";
import { DataModelValidationError } from "../data/model.mjs";

/** The method that gives a document a new source. A symbol, since Foundry has no such method. */
export const LOAD = Symbol("load");

/** The method that gives the source a document would have after some changes. */
export const PREVIEW = Symbol("preview");

/** The static method with which a class may change a write's options, just before it is sent. */
export const SENDING = Symbol("sending");

/** The method that tells a document, once per write, that its embedded documents have changed. */
export const CHILDREN_CHANGED = Symbol("children changed");

/** Marks the construction of a document whose parent will prepare it. */
export const NESTED = Symbol("nested");

/**
 * The name in `game` of each type's collection. They are built in this order, so each may refer to those
 * before it.
 */
export const WORLD_COLLECTIONS = {
  User: "users",
  Folder: "folders",
  Actor: "actors",
  Item: "items",
  Scene: "scenes",
  Combat: "combats",
  ChatMessage: "messages",
  Macro: "macros",
  JournalEntry: "journal",
};

/** The method that gives a compendium's document, building it from its source if it is not cached. */
export const FETCH = Symbol("fetch");

export class DocumentCollection extends Collection {
  invalidDocumentIds = new Set();

  /** The data with which a document, wherever it is from, would be created in the world. */
  fromCompendium(document, { clearFolder = false, keepId = false } = {}) {
    const { _id, sort: _sort, folder, ...data } = document.toObject();
    if (document.pack) data._stats.compendiumSource = document.uuid;
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE };
    return { ...data, ownership, ...(keepId && { _id }), ...(!clearFolder && { folder }) };
  }

  async importFromCompendium(pack, id, changes = {}, options = {}) {
    const document = await pack.getDocument(id);
    const data = { ...this.fromCompendium(document, options), ...changes };
    return document.constructor.create(data, { keepId: options.keepId, fromCompendium: true });
  }
}

/**
 * @param {string} type
 * @param {object | null} parent
 * @param {string | null} [pack]
 * @returns {DocumentCollection}
 */
export function collectionOf(type, parent, pack) {
  if (!parent && pack) return game.packs.get(pack, { strict: true });
  if (!parent) {
    if (type in WORLD_COLLECTIONS) return game[WORLD_COLLECTIONS[type]];
    throw new Error(`A ${type} needs a parent document.`);
  }
  if (parent.documentName === "Token" && type === "Actor") {
    return new Collection(parent.actor ? [[parent.actorId, parent.actor]] : []);
  }
  return parent.getEmbeddedCollection(type);
}

/**
 * Add a document to a collection, or reload the instance that is there. An invalid one is left out.
 * @param {DocumentCollection} collection
 * @param {string} type
 * @param {object} source
 * @param {object | null} parent
 * @param {string | null} [pack]
 * @returns {object | undefined} The document, not yet prepared.
 */
export function store(collection, type, source, parent, pack) {
  try {
    if (collection.has(source._id)) collection.get(source._id)[LOAD](source);
    else collection.set(source._id, new CONFIG[type].documentClass(source, { parent, pack, [NESTED]: true }));
    collection.invalidDocumentIds.delete(source._id);
  } catch (error) {
    if (!(error instanceof DataModelValidationError)) throw error;
    if (!collection.invalidDocumentIds.has(source._id))
      console.error(`${type} ${source._id}: ${error.message}`);
    collection.invalidDocumentIds.add(source._id);
    collection.delete(source._id);
  }
  return collection.get(source._id);
}

/** Follows the pairs of type and id in a UUID, from a document or else from the world. */
function descend(parts, from = null) {
  let found = from;
  while (parts.length) {
    const [type, id] = parts.splice(0, 2);
    if (type === "Actor" && found?.actorLink) throw new Error("A linked token embeds no actor.");
    found = collectionOf(type, found).get(id);
    if (!found) return null;
  }
  return found;
}

/**
 * Splits a compendium's UUID. Any other has no `pack`.
 * @param {string | null} uuid
 */
export function inPack(uuid) {
  const [root, scope, name, , id, ...embedded] = uuid?.split(".") ?? [];
  return root === "Compendium" ? { pack: game.packs.get(`${scope}.${name}`), id, embedded } : {};
}

/**
 * A compendium's document gives only its entry in the index until it has been fetched, and one that is
 * embedded in it throws.
 * @param {string} uuid
 * @returns {object | null}
 */
export function fromUuidSync(uuid) {
  const { pack, id, embedded } = inPack(uuid);
  if (pack && embedded.length) throw new Error(`${uuid} cannot be retrieved synchronously.`);
  if (pack) return pack.get(id) ?? pack.index.get(id) ?? null;
  const parts = uuid?.split(".") ?? [];
  return parts[0] in WORLD_COLLECTIONS ? descend(parts) : null;
}

/**
 * What `fromUuid` gives, without the wait that packages have.
 * @param {string} uuid
 * @returns {object | null}
 */
export function fetchUuid(uuid) {
  const { pack, id, embedded } = inPack(uuid);
  if (!pack) return fromUuidSync(uuid);
  const document = pack[FETCH](id);
  return document ? descend(embedded, document) : null;
}

/**
 * @param {string} uuid
 * @returns {Promise<object | null>}
 */
export async function fromUuid(uuid) {
  return fetchUuid(uuid);
}
