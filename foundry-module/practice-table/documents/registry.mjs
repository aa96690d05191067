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
  Actor: "actors",
  Item: "items",
  Scene: "scenes",
  Combat: "combats",
  ChatMessage: "messages",
  Macro: "macros",
};

export class DocumentCollection extends Collection {
  invalidDocumentIds = new Set();
}

/**
 * @param {string} type
 * @param {object | null} parent
 * @returns {DocumentCollection}
 */
export function collectionOf(type, parent) {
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
 * @returns {object | undefined} The document, not yet prepared.
 */
export function store(collection, type, source, parent) {
  try {
    if (collection.has(source._id)) collection.get(source._id)[LOAD](source);
    else collection.set(source._id, new CONFIG[type].documentClass(source, { parent, [NESTED]: true }));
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

/**
 * @param {string} uuid
 * @returns {object | null}
 */
export function fromUuidSync(uuid) {
  const parts = uuid?.split(".") ?? [];
  if (!(parts[0] in WORLD_COLLECTIONS)) return null;
  let found = null;
  while (parts.length) {
    const [type, id] = parts.splice(0, 2);
    if (type === "Actor" && found?.actorLink) throw new Error("A linked token embeds no actor.");
    found = collectionOf(type, found).get(id);
    if (!found) return null;
  }
  return found;
}

/**
 * @param {string} uuid
 * @returns {Promise<object | null>}
 */
export async function fromUuid(uuid) {
  return fromUuidSync(uuid);
}
