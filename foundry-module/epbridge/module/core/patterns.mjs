// Matches the patterns in which the rules describe a kind of action or Item. See `ep_rules/patterns.py`.

/**
 * Whether a value has each of a pattern's fields, with the same contents. It may have others too.
 * @param {any} value
 * @param {unknown} pattern
 * @returns {boolean}
 */
export const fits = (value, pattern) =>
  pattern !== null && typeof pattern === "object"
    ? Object.entries(pattern).every(([key, part]) => fits(value?.[key], part))
    : value === pattern;

/**
 * @param {unknown} value
 * @param {object[]} patterns
 */
export const fitsAny = (value, patterns) => patterns.some((pattern) => fits(value, pattern));

/**
 * The same for an Item or an actor, which the rules see as its `system` with a `type`.
 * @param {{type: string, system: object}} document
 * @param {object[]} patterns
 */
export const documentFits = ({ type, system }, patterns) => fitsAny({ ...system, type }, patterns);
