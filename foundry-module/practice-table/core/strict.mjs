// Makes the practice table throw when a package uses a part of Foundry that is not modelled.

/** Thrown instead of guessing what Foundry would do. */
export class NotModelled extends Error {
  /** @param {string} what */
  constructor(what) {
    super(`The practice table does not model ${what}.`);
    this.name = "NotModelled";
  }
}

/** `await` and `JSON.stringify` look for these on every object. */
const PROBES = ["then", "toJSON"];

/**
 * Make reading a missing member throw. The proxy sits in the prototype chain and not around the object, so
 * identity and private fields are untouched, and whatever inherits from it is strict too.
 * @template {object} T
 * @param {string} name
 * @param {T} object
 * @param {string[]} [absent] Members that may be undefined in Foundry too.
 * @returns {T}
 */
export function strict(name, object, absent = []) {
  const guard = new Proxy(Object.create(Object.getPrototypeOf(object)), {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || PROBES.includes(key) || absent.includes(key)) {
        return Reflect.get(target, key, receiver);
      }
      throw new NotModelled(`${name}.${key}`);
    },
  });
  return Object.setPrototypeOf(object, guard);
}

/**
 * Make an object strict, and every plain object inside it.
 * @template {object} T
 * @param {string} name
 * @param {T} object
 * @returns {T}
 */
export function strictTree(name, object) {
  for (const [key, value] of Object.entries(object)) {
    if (value && Object.getPrototypeOf(value) === Object.prototype) strictTree(`${name}.${key}`, value);
  }
  return strict(name, object);
}
