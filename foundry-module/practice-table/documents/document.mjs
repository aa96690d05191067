// Models `Document`, the base class of all that a world stores: permissions, flags and embedded documents.

import { sheetOf } from "../applications/sheets.mjs";
import { CONST } from "../core/constants.mjs";
import { deepClone, getProperty, randomID } from "../core/objects.mjs";
import { setup } from "../core/setup.mjs";
import { strict } from "../core/strict.mjs";
import { ForcedDeletion, applyChanges, difference, readChanges, showChanges } from "../data/changes.mjs";
import { ObjectField, SchemaField, StringField } from "../data/fields.mjs";
import { DataModelValidationError, TypeDataModel, conform, schemaOf } from "../data/model.mjs";
import { createDocuments, deleteDocuments, updateDocuments } from "./backend.mjs";
import { DocumentCollection, LOAD, NESTED, PREVIEW, store } from "./registry.mjs";

const LEVELS = CONST.DOCUMENT_OWNERSHIP_LEVELS;

/** @returns {StringField} A field for a document's id, or a reference to one. */
export function idField() {
  const validate = (id) => /^[A-Za-z0-9]{16}$/.test(id);
  return new StringField({ required: true, nullable: true, blank: false, validate });
}

/** @returns {SchemaField} The field that says what a document is a copy of. */
export function statsField() {
  const uuid = () => new StringField({ required: true, nullable: true });
  return new SchemaField({ compendiumSource: uuid(), duplicateSource: uuid() });
}

function modelOf(cls, type) {
  return cls.metadata.hasTypeData ? CONFIG[cls.documentName].dataModels[type] : undefined;
}

function conformDocument(cls, data) {
  const source = conform(cls, data);
  if (!cls.metadata.hasTypeData) return source;
  if (!cls.TYPES.includes(source.type)) {
    throw new DataModelValidationError(
      `"${source.type}" is not a valid type for the ${cls.documentName} class`,
    );
  }
  const model = modelOf(cls, source.type);
  if (model) source.system = conform(model, source.system);
  return source;
}

function migrate(cls, type, data) {
  const model = modelOf(cls, type);
  return model && data.system ? { ...data, system: model.migrateData(deepClone(data.system)) } : data;
}

function typeData(doc) {
  return "system" in doc && doc.system instanceof TypeDataModel ? doc.system : null;
}

function checkScope(scope) {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active.`);
}

export class Document {
  static metadata = { name: "Document", embedded: {}, hasTypeData: false };

  constructor(data = {}, context = {}) {
    Object.defineProperties(this, {
      parent: { value: context.parent ?? null },
      pack: { value: context.parent?.pack ?? context.pack ?? null },
      apps: { value: {} },
      _source: { value: {}, writable: true },
    });
    for (const key of Object.values(this.constructor.metadata.embedded)) this[key] = new DocumentCollection();
    this[LOAD](data);
    if (!context[NESTED]) this.prepareData();
  }

  static defineSchema() {
    return { _id: idField(), flags: new ObjectField() };
  }

  static get documentName() {
    return this.metadata.name;
  }

  static get implementation() {
    return CONFIG[this.documentName].documentClass;
  }

  static get TYPES() {
    return setup.documentTypes[this.documentName] ?? ["base"];
  }

  static async create(data, operation = {}) {
    const created = await this.implementation.createDocuments([data].flat(), operation);
    return Array.isArray(data) ? created : created[0];
  }

  static async createDocuments(data = [], operation = {}) {
    return createDocuments(this.implementation, data, operation);
  }

  static async updateDocuments(updates = [], operation = {}) {
    return updateDocuments(this.implementation, updates, operation);
  }

  static async deleteDocuments(ids = [], operation = {}) {
    return deleteDocuments(this.implementation, ids, operation);
  }

  [LOAD](data) {
    const cls = this.constructor;
    const source = (this._source = conformDocument(cls, migrate(cls, data.type, data)));
    for (const [key, value] of Object.entries(source)) {
      // A field with a getter, such as a message's author, is resolved when it is read.
      if (!(key in cls.prototype)) this[key] = deepClone(value);
    }
    const model = modelOf(cls, source.type);
    if (model) {
      this.system = new model(source.system, { parent: this });
      source.system = this.system._source;
    }
    for (const [type, key] of Object.entries(cls.metadata.embedded)) {
      const children = (data[key] ?? []).map((child) => ({ ...child, _id: child._id ?? randomID() }));
      for (const id of this[key].keys()) if (!children.some(({ _id }) => _id === id)) this[key].delete(id);
      source[key] = children.map((child) => store(this[key], type, child, this)?._source ?? child);
    }
  }

  [PREVIEW](changes, options) {
    const cls = this.constructor;
    const changed = applyChanges(this._source, migrate(cls, this._source.type, changes), options);
    return { ...this._source, ...conformDocument(cls, changed) };
  }

  get id() {
    return this._source._id;
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get schema() {
    return schemaOf(this.constructor);
  }

  get uuid() {
    if (setup.generation >= 14 && (!this.id || this.parent?.uuid === null)) return null;
    const above = this.parent?.uuid ?? (this.pack && `Compendium.${this.pack}`);
    return `${above ? `${above}.` : ""}${this.documentName}.${this.id}`;
  }

  get isEmbedded() {
    return this.parent !== null;
  }

  get compendium() {
    return game.packs.get(this.pack) ?? null;
  }

  get sheet() {
    return sheetOf(this);
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get limited() {
    return this.testUserPermission(game.user, "LIMITED", { exact: true });
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  get permission() {
    return game.user.isGM ? LEVELS.OWNER : this.getUserLevel(game.user);
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  getUserLevel(user = game.user) {
    if (this.pack) return this.compendium.getUserLevel(user);
    if (this.parent && this.documentName !== "Actor") return this.parent.getUserLevel(user);
    const { ownership = {} } = this._source;
    return ownership[user.id] ?? ownership.default ?? LEVELS.NONE;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const level = user.isGM ? LEVELS.OWNER : this.getUserLevel(user);
    const wanted = typeof permission === "string" ? LEVELS[permission] : permission;
    return exact ? level === wanted : level >= wanted;
  }

  prepareData() {
    typeData(this)?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    typeData(this)?.prepareDerivedData();
    this.prepareDerivedData();
  }

  prepareBaseData() {}

  prepareEmbeddedDocuments() {
    for (const key of Object.values(this.constructor.metadata.embedded)) {
      for (const child of this[key]) child.prepareData();
    }
  }

  prepareDerivedData() {}

  toObject(source = true) {
    const data = deepClone(this._source);
    if (!source && typeData(this)) data.system = this.system.toObject(false);
    return data;
  }

  toJSON() {
    return this.toObject();
  }

  toDragData() {
    return { type: this.documentName, uuid: this.uuid };
  }

  /** What a compendium stores of a document. Its flags, its `system` and its embedded documents' ids all stay. */
  toCompendium(_pack, { keepId = false } = {}) {
    const { _id, sort: _sort, ownership: _ownership, _stats, ...data } = this.toObject();
    return { ...data, ...(keepId && { _id }) };
  }

  /** With `save` and `addSource`, it is what a directory's "Duplicate" does. */
  clone(changes = {}, { save = false, keepId = false, addSource = false } = {}) {
    const { _id, ...data } = applyChanges(this.toObject(), readChanges(changes));
    if (addSource) data._stats.duplicateSource = this.uuid;
    const [copy, context] = [
      { ...data, ...(keepId && { _id }) },
      { parent: this.parent, pack: this.pack },
    ];
    return save ? this.constructor.create(copy, { ...context, keepId }) : new this.constructor(copy, context);
  }

  /** Change this client's copy only. Embedded documents are merged by id, and new ones added. */
  updateSource(given = {}, options = {}) {
    const changes = readChanges(given);
    const source = this[PREVIEW](changes, options);
    for (const key of Object.values(this.constructor.metadata.embedded)) {
      const children = new Map(this._source[key].map((child) => [child._id, child]));
      for (const child of changes[key] ?? []) {
        const id = child._id ?? randomID();
        children.set(id, applyChanges(children.get(id) ?? {}, { ...child, _id: id }));
      }
      source[key] = [...children.values()];
    }
    const diff = difference(this._source, source);
    if (!options.dryRun) {
      this[LOAD](source);
      this.prepareData();
    }
    return showChanges(diff);
  }

  async update(changes = {}, operation = {}) {
    const updates = [{ ...changes, _id: this.id }];
    return (
      await this.constructor.updateDocuments(updates, { ...operation, parent: this.parent, pack: this.pack })
    )[0];
  }

  async delete(operation = {}) {
    return (
      await this.constructor.deleteDocuments([this.id], {
        ...operation,
        parent: this.parent,
        pack: this.pack,
      })
    )[0];
  }

  getEmbeddedCollection(type) {
    const key = this.constructor.metadata.embedded[type];
    if (!key) throw new Error(`${type} is not a valid embedded document of ${this.documentName}.`);
    return this[key];
  }

  async createEmbeddedDocuments(type, data = [], operation = {}) {
    this.getEmbeddedCollection(type);
    return CONFIG[type].documentClass.createDocuments(data, { ...operation, parent: this });
  }

  async updateEmbeddedDocuments(type, updates = [], operation = {}) {
    return CONFIG[type].documentClass.updateDocuments(updates, { ...operation, parent: this });
  }

  async deleteEmbeddedDocuments(type, ids = [], operation = {}) {
    return CONFIG[type].documentClass.deleteDocuments(ids, { ...operation, parent: this });
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    checkScope(scope);
    const path = `flags.${scope}.${key}`;
    if (setup.generation >= 14) return this.update({ [path]: new ForcedDeletion() });
    return this.update({ [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  render(force = false) {
    for (const app of Object.values(this.apps)) app.render({ force });
  }

  async _preCreate(data, options, user) {
    return typeData(this)?._preCreate(data, options, user);
  }

  async _preUpdate(changes, options, user) {
    return typeData(this)?._preUpdate(changes, options, user);
  }

  async _preDelete(options, user) {
    return typeData(this)?._preDelete(options, user);
  }

  _onCreate(data, options, userId) {
    typeData(this)?._onCreate(data, options, userId);
  }

  _onUpdate(changed, options, userId) {
    typeData(this)?._onUpdate(changed, options, userId);
  }

  _onDelete(options, userId) {
    typeData(this)?._onDelete(options, userId);
  }
}

strict("Document", Document);
strict("Document.prototype", Document.prototype);
