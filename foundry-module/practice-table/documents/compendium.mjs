// Models a world's own compendiums of actors or Items. Until a document is fetched, only its index entry is known.

import { Collection } from "../core/collection.mjs";
import { request } from "../core/connection.mjs";
import { announce } from "../core/events.mjs";
import { NotModelled, strict } from "../core/strict.mjs";
import { DocumentCollection, FETCH, WORLD_COLLECTIONS, store } from "./registry.mjs";

/** The server's copy of each compendium, which packages cannot reach. */
const sources = new WeakMap();

function write(action, entry) {
  const change = { action, type: "Compendium", parent: null, data: [entry], options: {} };
  return request({ kind: "write", write: change }, receivePacks);
}

const contentsOf = (pack) => sources.get(pack)[WORLD_COLLECTIONS[pack.documentName]];

export class CompendiumCollection extends DocumentCollection {
  static async createCompendium({ type, label, name = label.toLowerCase().replace(/\W+/g, "-") }) {
    if (!["Actor", "Item"].includes(type)) throw new NotModelled(`a compendium of type ${type}`);
    if (game.packs.has(`world.${name}`)) throw new Error(`The compendium "${name}" already exists.`);
    await write("create", { type, label, name });
    return game.packs.get(`world.${name}`);
  }

  get metadata() {
    const { type, label, name } = sources.get(this);
    return { id: `world.${name}`, type, label, name, packageType: "world" };
  }

  get collection() {
    return this.metadata.id;
  }

  get documentName() {
    return this.metadata.type;
  }

  get title() {
    return this.metadata.label;
  }

  get locked() {
    return sources.get(this).locked;
  }

  get index() {
    const entry = ({ _id, name, type, img }) => [_id, { _id, name, type, img, uuid: this.getUuid(_id) }];
    return new Collection(contentsOf(this).map(entry));
  }

  getUuid(id) {
    return `Compendium.${this.collection}.${this.documentName}.${id}`;
  }

  /** A compendium's own level counts, and not its documents'. Players may read one until it is configured. */
  getUserLevel(user = game.user) {
    return CONST.DOCUMENT_OWNERSHIP_LEVELS[user.isGM ? "OWNER" : "OBSERVER"];
  }

  [FETCH](id) {
    const source = !this.has(id) && contentsOf(this).find(({ _id }) => _id === id);
    if (source) store(this, this.documentName, source, null, this.collection)?.prepareData();
    return this.get(id);
  }

  async getDocument(id) {
    return this[FETCH](id);
  }

  async importDocument(document, options = {}) {
    const data = document.toCompendium(this, options);
    return document.constructor.create(data, { pack: this.collection, keepId: options.keepId });
  }

  async configure({ locked }) {
    await write("update", { _id: sources.get(this)._id, locked });
    for (const document of this) document.render();
  }

  async deleteCompendium() {
    await write("delete", sources.get(this)._id);
    return this;
  }
}

strict("CompendiumCollection.prototype", CompendiumCollection.prototype);

/**
 * Takes the server's copy of a compendium, and reloads those of its documents that are cached.
 * @param {{id: string, source: object | null}} root
 */
export function loadPack({ id, source }) {
  const pack = game.packs.find((each) => sources.get(each)._id === id) ?? new CompendiumCollection();
  if (!source) return void game.packs.delete(pack.collection);
  sources.set(pack, source);
  game.packs.set(pack.collection, pack);
  const stored = new Map(contentsOf(pack).map((each) => [each._id, each]));
  for (const cached of [...pack.keys()]) {
    if (stored.has(cached)) store(pack, pack.documentName, stored.get(cached), null)?.prepareData();
    else pack.delete(cached);
  }
}

/** @param {{roots: object[]}} written A compendium has been made, configured or deleted. */
export function receivePacks({ roots }) {
  roots.forEach(loadPack);
  announce("documents", "Compendium");
}
