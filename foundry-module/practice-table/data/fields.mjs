/**
 * Models `foundry.data.fields`. A value is first cleaned (cast, rounded, clamped) silently, and only then
 * validated.
 */

import { deepClone, isPlainObject } from "../core/objects.mjs";

export class DataField {
  static get _defaults() {
    return { required: false, nullable: false, initial: undefined, label: "", hint: "" };
  }

  constructor(options = {}) {
    const { validate: _validate, ...settings } = options;
    Object.assign(this, this.constructor._defaults, settings, { options });
  }

  getInitialValue(source) {
    if (typeof this.initial === "function") return this.initial(source);
    if (this.initial !== undefined) return deepClone(this.initial);
    if (!this.required) return undefined;
    return this.nullable ? null : this._empty();
  }

  clean(value, { source } = {}) {
    if (value === null && this.nullable) return null;
    if (value === undefined || value === null) return this.getInitialValue(source);
    return this._cleanType(value);
  }

  /** @returns {string | undefined} What is wrong with the value. */
  validate(value) {
    if (value === undefined) return this.required ? "may not be undefined" : undefined;
    if (value === null) return this.nullable ? undefined : "may not be null";
    try {
      return (
        this._validateType(value) ?? (this.options.validate?.(value) === false ? "is not valid" : undefined)
      );
    } catch (error) {
      return error.message;
    }
  }

  _empty() {}

  _cleanType(value) {
    return value;
  }

  _validateType(_value) {}
}

function checkChoice({ choices }, value) {
  if (!choices) return undefined;
  const listed = typeof choices === "function" ? choices() : choices;
  const valid = Array.isArray(listed) ? listed.includes(value) : Object.hasOwn(listed, value);
  return valid ? undefined : `${value} is not a valid choice`;
}

function firstFailure(entries) {
  for (const [key, field, value] of entries) {
    const failure = field.validate(value);
    if (failure) return `${key}: ${failure}`;
  }
}

export class BooleanField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true, initial: false };
  }

  _cleanType(value) {
    return typeof value === "string" ? value === "true" : typeof value !== "object" && Boolean(value);
  }
}

export class NumberField extends DataField {
  static get _defaults() {
    return { ...super._defaults, nullable: true, integer: false, positive: false };
  }

  _cleanType(value) {
    if (value === "" && this.nullable) return null;
    let number = Number(value);
    if (this.integer) number = Math.round(number);
    if (this.step) number = Number((Math.round(number / this.step) * this.step).toFixed(10));
    return Math.min(Math.max(number, this.min ?? -Infinity), this.max ?? Infinity);
  }

  _validateType(value) {
    if (!Number.isFinite(value)) return "must be a finite number";
    // Cleaning does not clamp a field's initial value, so a wrong one is caught here.
    if (value < this.min || value > this.max) return "is out of bounds";
    if (this.integer && !Number.isInteger(value)) return "must be an integer";
    if (this.positive && value <= 0) return "must be a positive number";
    return checkChoice(this, value);
  }
}

export class StringField extends DataField {
  static get _defaults() {
    return { ...super._defaults, blank: true, trim: true };
  }

  constructor(options = {}) {
    super(options.choices ? { blank: false, ...options } : options);
  }

  _empty() {
    return this.blank ? "" : undefined;
  }

  _cleanType(value) {
    return this.trim ? String(value).trim() : String(value);
  }

  _validateType(value) {
    if (value === "") return this.blank ? undefined : "may not be a blank string";
    return checkChoice(this, value);
  }
}

export class HTMLField extends StringField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }
}

export class ObjectField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  _empty() {
    return {};
  }

  _cleanType(value) {
    return isPlainObject(value) ? deepClone(value) : {};
  }
}

export class TypedObjectField extends ObjectField {
  constructor(element, options) {
    super(options);
    this.element = element;
  }

  _cleanType(value) {
    const entries = Object.entries(isPlainObject(value) ? value : {})
      .filter(([key]) => this.options.validateKey?.(key) !== false)
      .map(([key, each]) => [key, this.element.clean(each)]);
    return Object.fromEntries(entries);
  }

  _validateType(value) {
    return firstFailure(Object.entries(value).map(([key, each]) => [key, this.element, each]));
  }
}

export class ArrayField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true, min: 0, max: Infinity };
  }

  constructor(element, options) {
    super(options);
    this.element = element;
  }

  _empty() {
    return [];
  }

  _cleanType(value) {
    let list = Array.isArray(value) || value instanceof Set ? value : [value];
    // An update such as {"list.1": x} arrives as an object, and replaces the whole array.
    if (isPlainObject(value)) list = Object.assign([], value);
    return Array.from(list, (each) => this.element.clean(each));
  }

  _validateType(value) {
    if (value.length < this.min || value.length > this.max) return "has the wrong number of elements";
    return firstFailure(value.map((each, index) => [index, this.element, each]));
  }
}

export class SchemaField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  constructor(fields, options) {
    super(options);
    this.fields = fields;
    for (const [name, field] of Object.entries(fields)) {
      if (!(field instanceof DataField)) throw new Error(`The "${name}" field is not a DataField.`);
      if (field.parent) throw new Error(`The "${name}" field already belongs to another schema.`);
      Object.assign(field, { name, parent: this });
    }
  }

  getField(path) {
    const step = (field, key) => (field instanceof TypedObjectField ? field.element : field?.fields?.[key]);
    return path.split(".").reduce(step, this);
  }

  _empty() {
    return this._cleanType({});
  }

  _cleanType(value) {
    const source = isPlainObject(value) ? value : {};
    const entries = Object.entries(this.fields).map(([key, field]) => [
      key,
      field.clean(source[key], { source }),
    ]);
    return Object.fromEntries(entries);
  }

  _validateType(value) {
    return firstFailure(Object.entries(this.fields).map(([key, field]) => [key, field, value[key]]));
  }
}
