// Models Foundry's `Hooks`.

import { guarded } from "./events.mjs";
import { strict } from "./strict.mjs";

/** @type {Map<string, {id: number, fn: Function, once: boolean}[]>} */
const hooks = new Map();
let lastId = 0;

function run(name, { id, fn, once }, args) {
  if (once) Hooks.off(name, id);
  return guarded(() => fn(...args));
}

/** As in Foundry, listeners are never awaited, so an async one cannot cancel by returning false. */
export const Hooks = strict("Hooks", {
  on(name, fn, { once = false } = {}) {
    hooks.set(name, [...(hooks.get(name) ?? []), { id: ++lastId, fn, once }]);
    return lastId;
  },

  once(name, fn) {
    return Hooks.on(name, fn, { once: true });
  },

  off(name, listener) {
    const kept = (hooks.get(name) ?? []).filter(({ id, fn }) => id !== listener && fn !== listener);
    hooks.set(name, kept);
  },

  call(name, ...args) {
    return (hooks.get(name) ?? []).every((entry) => run(name, entry, args) !== false);
  },

  callAll(name, ...args) {
    for (const entry of hooks.get(name) ?? []) run(name, entry, args);
    return true;
  },
});
