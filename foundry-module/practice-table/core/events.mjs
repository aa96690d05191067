/** Events between the practice table's own parts. Unlike hooks, packages cannot hear them. */

const listeners = new Map();

/**
 * @param {string} name
 * @param {Function} listener
 */
export function listen(name, listener) {
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

/**
 * @param {string} name
 * @param {...unknown} details
 */
export function announce(name, ...details) {
  for (const listener of listeners.get(name) ?? []) guarded(() => listener(...details));
}

/**
 * Run someone else's code as Foundry does: a failure is logged and stops nothing.
 * @template T
 * @param {() => T} callback
 * @returns {T | undefined}
 */
export function guarded(callback) {
  try {
    return callback();
  } catch (error) {
    console.error(error);
  }
}
