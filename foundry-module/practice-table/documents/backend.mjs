/**
 * Creates, updates and deletes documents. A write is checked here, sent to the server, and applied only when
 * the server answers.
 */

import { request } from "../core/connection.mjs";
import { announce, guarded } from "../core/events.mjs";
import { escapeHTML } from "../core/html.mjs";
import { deepClone, expandObject, isEmpty } from "../core/objects.mjs";
import { NotModelled } from "../core/strict.mjs";
import { difference, readChanges, showChanges } from "../data/changes.mjs";
import { DataModelValidationError } from "../data/model.mjs";
import { loadPack } from "./compendium.mjs";
import {
  CHILDREN_CHANGED,
  FETCH,
  PREVIEW,
  SENDING,
  collectionOf,
  fetchUuid,
  inPack,
  store,
} from "./registry.mjs";

/**
 * Runs a step that validates data. As in Foundry, invalid data does not throw: the user is told, and that one
 * document is skipped.
 */
function unlessInvalid(attempt) {
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof DataModelValidationError)) throw error;
    console.error(error);
    ui.notifications.error(escapeHTML(error.message));
    return null;
  }
}

async function allowed(stage, doc, options, ...data) {
  if ((await doc[`_pre${stage}`](...data, options, game.user)) === false) return false;
  return options.noHook || Hooks.call(`pre${stage}${doc.documentName}`, doc, ...data, options, game.user.id);
}

async function submit(action, type, parent, data, options) {
  if (!data.length) return [];
  CONFIG[type].documentClass[SENDING]?.(action, parent, data, options);
  const above = parent?.uuid ?? (options.pack && `Compendium.${options.pack}`);
  const write = { action, type, parent: above ?? null, data, options };
  return request({ kind: "write", write }, receiveDocuments);
}

/**
 * @param {Function} cls
 * @param {object[]} entries
 * @param {object} operation
 * @returns {Promise<object[]>}
 */
export async function createDocuments(cls, entries, { parent = null, ...options }) {
  const sources = [];
  for (const entry of entries) {
    const data = "toObject" in entry ? entry.toObject() : expandObject(entry);
    if (!options.keepId) delete data._id;
    const doc = unlessInvalid(() => new cls(deepClone(data), { parent, pack: options.pack }));
    if (doc && (await allowed("Create", doc, options, data))) sources.push(doc.toObject());
  }
  return submit("create", cls.documentName, parent, sources, options);
}

/**
 * @param {Function} cls
 * @param {object[]} updates
 * @param {object} operation
 * @returns {Promise<object[]>}
 */
export async function updateDocuments(cls, updates, { parent = null, ...rest }) {
  const options = { diff: true, recursive: true, ...rest };
  const diffs = [];
  for (const update of updates) {
    const doc = collectionOf(cls.documentName, parent, options.pack).get(update._id, { strict: true });
    const given = expandObject(update);
    if (!(await allowed("Update", doc, options, given))) continue;
    const changes = readChanges(given);
    const embedded = Object.values(cls.metadata.embedded).find((key) => key in changes);
    if (embedded) throw new NotModelled(`updating "${embedded}" through their parent`);
    const source = unlessInvalid(() => doc[PREVIEW](changes, options));
    const diff = source && difference(doc._source, source, options.diff ? {} : changes);
    if (!isEmpty(diff)) diffs.push({ ...diff, _id: doc.id });
  }
  return submit("update", cls.documentName, parent, diffs, options);
}

/**
 * @param {Function} cls
 * @param {string[]} ids
 * @param {object} operation
 * @returns {Promise<object[]>}
 */
export async function deleteDocuments(cls, ids, { parent = null, ...options }) {
  const collection = collectionOf(cls.documentName, parent, options.pack);
  const doomed = [];
  for (const id of options.deleteAll ? [...collection.keys()] : ids) {
    if (await allowed("Delete", collection.get(id, { strict: true }), options)) doomed.push(id);
  }
  return submit("delete", cls.documentName, parent, doomed, options);
}

function reload({ type, id, source }) {
  if (type === "Compendium") return loadPack({ id, source });
  const collection = collectionOf(type, null);
  const dependents = type === "Actor" ? (collection.get(id)?.getDependentTokens() ?? []) : [];
  if (source) guarded(() => store(collection, type, source, null)?.prepareData());
  else collection.delete(id);
  // A base actor's changes show through its unlinked tokens, with no hook for each.
  for (const token of dependents.filter((each) => !each.actorLink)) token.actor?.render();
}

function closeSheets(doc) {
  for (const app of Object.values(doc.apps)) app.close();
  if (doc.documentName === "Token" && doc.actor?.isToken) closeSheets(doc.actor);
  for (const type of Object.keys(doc.constructor.metadata.embedded)) {
    doc.getEmbeddedCollection(type).forEach(closeSheets);
  }
}

/**
 * Apply a write that the server has made, whoever asked for it.
 * @param {{action: string, type: string, parent: ?string, data: any[], options: object, user: string,
 *   roots: object[]}} written
 * @returns {object[]} The documents concerned.
 */
export function receiveDocuments({ action, type, parent: uuid, data, options, user, roots }) {
  const [parent, { pack, id: within }] = [fetchUuid(uuid), inPack(uuid)];
  const find = (id) => {
    if (pack && !within) return pack[FETCH](id);
    return uuid && !parent ? undefined : collectionOf(type, parent).get(id);
  };
  const deleted = action === "delete" ? data.map(find) : null;
  roots.forEach(reload);
  announce("loaded");
  const docs = deleted ?? data.map(({ _id }) => find(_id));
  const details = { render: true, ...options, action, parent };
  docs.forEach((doc, index) => {
    if (!doc) return;
    if (action === "create") {
      guarded(() => doc._onCreate(data[index], details, user));
      Hooks.callAll(`create${type}`, doc, details, user);
    } else if (action === "update") {
      const changed = showChanges(data[index]);
      guarded(() => doc._onUpdate(changed, details, user));
      Hooks.callAll(`update${type}`, doc, changed, details, user);
    } else {
      closeSheets(doc);
      guarded(() => doc._onDelete(details, user));
      Hooks.callAll(`delete${type}`, doc, details, user);
    }
    if (action === "update" && details.render) doc.render();
    announce("document", action, doc, data[index]);
  });
  guarded(() => parent?.[CHILDREN_CHANGED]?.(details));
  for (let above = parent; above && details.render; above = above.parent) above.render();
  announce("documents", type);
  return docs.filter(Boolean);
}
