// Reading and writing a form's values by path, such as `circumstances.modifiers.0.value`.

/** @import { Values } from "./fields.mjs" */

/**
 * A key that has dots of its own, such as a UUID, as one step of a path.
 * @param {string} key
 */
export const asStep = (key) => key.replaceAll(".", "/");

/** @param {string} path */
const stepsOf = (path) => path.split(".").map((step) => step.replaceAll("/", "."));

/**
 * @param {Values} values
 * @param {string} path
 * @returns {any}
 */
export const getAt = (values, path) => stepsOf(path).reduce((inner, step) => inner?.[step], values);

/**
 * Whatever is missing on the way is made: a list before a number, and otherwise a record.
 * @param {Values} values
 * @param {string} path
 * @param {unknown} value
 */
export function setAt(values, path, value) {
  const [first, ...rest] = stepsOf(path);
  let [inner, key] = [values, first];
  for (const step of rest) [inner, key] = [(inner[key] ??= /^\d+$/.test(step) ? [] : {}), step];
  inner[key] = value;
}

/**
 * Whether the list at this path includes `key`.
 * @param {Values} values
 * @param {string} path
 * @param {string} key
 * @returns {boolean}
 */
export const isListed = (values, path, key) => (getAt(values, path) ?? []).includes(key);

/**
 * Add `key` to the list at this path, or take it out.
 * @param {Values} values
 * @param {string} path
 * @param {string} key
 * @param {boolean} isIn
 */
export function setListed(values, path, key, isIn) {
  const others = /** @type {string[]} */ (getAt(values, path) ?? []).filter((each) => each !== key);
  setAt(values, path, isIn ? [...others, key] : others);
}
