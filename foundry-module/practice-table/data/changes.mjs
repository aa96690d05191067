/**
 * Applies updates to data, and computes differences. Internally a deletion is always a `-=` key and a
 * replacement an `==` key. Packages must use, and are shown, the syntax of their own generation.
 */

import { deepClone, expandObject, isEmpty, isPlainObject } from "../core/objects.mjs";
import { setup } from "../core/setup.mjs";

export class ForcedDeletion {}

export class ForcedReplacement {
  constructor(value) {
    this.value = value;
  }

  static create(value) {
    return new ForcedReplacement(value);
  }
}

/**
 * Expand a package's changes and convert them to the internal syntax.
 * @param {object} changes
 * @returns {object}
 */
export function readChanges(changes) {
  const respell = (object) => Object.fromEntries(Object.entries(object).map(respellEntry));
  const respellEntry = ([key, value]) => {
    if (setup.generation >= 14 && /^(-=|==)/.test(key)) {
      throw new Error(`"${key}" is generation 13's syntax: use _del or _replace.`);
    }
    if (key.startsWith("-=") && value !== null) throw new Error(`The value of "${key}" must be null.`);
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, value.value];
    return [key, isPlainObject(value) ? respell(value) : value];
  };
  return respell(expandObject(changes));
}

/**
 * Convert a difference to this generation's syntax.
 * @param {any} diff
 * @returns {any}
 */
export function showChanges(diff) {
  if (setup.generation < 14 || !isPlainObject(diff)) return deepClone(diff);
  const entries = Object.entries(diff).map(([key, value]) =>
    key.startsWith("-=") ? [key.slice(2), new ForcedDeletion()] : [key, showChanges(value)],
  );
  return Object.fromEntries(entries);
}

/**
 * @param {object} source Left as it is.
 * @param {object} changes
 * @param {{recursive?: boolean}} [options]
 * @returns {object}
 */
export function applyChanges(source, changes, { recursive = true } = {}) {
  const result = { ...source };
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete result[key.slice(2)];
    else if (key.startsWith("==")) result[key.slice(2)] = deepClone(value);
    else if (isPlainObject(value)) {
      result[key] = applyChanges(recursive && isPlainObject(result[key]) ? result[key] : {}, value);
    } else if (value !== undefined) result[key] = deepClone(value);
  }
  return result;
}

function same(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys({ ...a, ...b });
  return Array.isArray(a) === Array.isArray(b) && keys.every((key) => same(a[key], b[key]));
}

/**
 * The smallest update that turns one source into another.
 * @param {object} before
 * @param {object} after
 * @param {object} [forced] Changes to keep even where they alter nothing.
 * @returns {object}
 */
export function difference(before, after, forced = {}) {
  const diff = {};
  for (const key of Object.keys({ ...before, ...after })) {
    if (after[key] === undefined) {
      if (before[key] !== undefined) diff[`-=${key}`] = null;
    } else if (isPlainObject(before[key]) && isPlainObject(after[key])) {
      const inner = difference(before[key], after[key], forced[key] ?? {});
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (forced[key] !== undefined || !same(before[key], after[key])) diff[key] = after[key];
  }
  return diff;
}
