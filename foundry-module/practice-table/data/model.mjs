// Models `DataModel` and `TypeDataModel`, the classes that give data a schema.

import { deepClone } from "../core/objects.mjs";
import { applyChanges, difference, readChanges, showChanges } from "./changes.mjs";
import { SchemaField } from "./fields.mjs";

export class DataModelValidationError extends Error {
  name = "DataModelValidationError";
}

const schemas = new WeakMap();

/**
 * @param {{defineSchema(): object}} cls
 * @returns {SchemaField} Built once per class.
 */
export function schemaOf(cls) {
  if (!schemas.has(cls)) schemas.set(cls, new SchemaField(cls.defineSchema()));
  return schemas.get(cls);
}

/**
 * Clean a whole source, and throw if it is still invalid.
 * @param {Function} cls
 * @param {object} source
 * @returns {object} A new source.
 */
export function conform(cls, source) {
  const cleaned = schemaOf(cls).clean(source);
  const failure = schemaOf(cls).validate(cleaned);
  if (failure) throw new DataModelValidationError(`${cls.name} validation errors: ${failure}`);
  return cleaned;
}

export class DataModel {
  constructor(data = {}, { parent = null } = {}) {
    const source = conform(this.constructor, this.constructor.migrateData(deepClone(data)));
    Object.defineProperties(this, { parent: { value: parent }, _source: { value: source } });
    Object.assign(this, deepClone(source));
  }

  static defineSchema() {
    throw new Error(`${this.name} must define its schema.`);
  }

  static get schema() {
    return schemaOf(this);
  }

  static migrateData(source) {
    return source;
  }

  static cleanData(source = {}) {
    return this.schema.clean(source);
  }

  get schema() {
    return this.constructor.schema;
  }

  updateSource(changes = {}) {
    const source = conform(this.constructor, applyChanges(this._source, readChanges(changes)));
    const diff = difference(this._source, source);
    Object.assign(this._source, source);
    Object.assign(this, deepClone(source));
    return showChanges(diff);
  }

  toObject(source = true) {
    if (source) return deepClone(this._source);
    return Object.fromEntries(Object.keys(this.schema.fields).map((key) => [key, deepClone(this[key])]));
  }

  toJSON() {
    return this.toObject();
  }
}

/** The `system` of an actor or an item. */
export class TypeDataModel extends DataModel {
  prepareBaseData() {}

  prepareDerivedData() {}

  async _preCreate(_data, _options, _user) {}

  async _preUpdate(_changes, _options, _user) {}

  async _preDelete(_options, _user) {}

  _onCreate(_data, _options, _userId) {}

  _onUpdate(_changed, _options, _userId) {}

  _onDelete(_options, _userId) {}
}
