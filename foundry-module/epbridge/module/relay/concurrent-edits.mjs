// A hand edit can reach Foundry's server just ahead of the relay's write, which then wipes it out.
// The relay hears of the two in the server's order, and puts back what was typed.

import { deletion } from "../core/compat.mjs";
import { MOD } from "../core/ids.mjs";
import { actorTypeOf } from "../core/registry.mjs";
import { storedSystem } from "../documents/stored.mjs";
import { attempt } from "./writes.mjs";

/**
 * @param {object} system
 * @param {string[]} path
 */
const valueAt = (system, path) => foundry.utils.getProperty(system, path.join("."));

/**
 * @param {object} one
 * @param {object} other
 * @param {string[]} path
 */
const differ = (one, other, path) =>
  JSON.stringify(valueAt(one, path)) !== JSON.stringify(valueAt(other, path));

/**
 * Typing one field of a new entry fills its others with defaults, which nobody typed.
 * @param {Actor.Implementation} actor
 * @param {object} before
 * @param {object} after
 * @param {string[]} path
 */
function wasTyped(actor, before, after, path) {
  const [collection, , ...field] = path;
  const blank = valueAt(actorTypeOf(actor)?.blanks ?? {}, [collection, ...field]);
  const filledIn = valueAt(before, path) === undefined && valueAt(after, path) === blank;
  return differ(before, after, path) && !filledIn;
}

/**
 * An entry that was deleted goes whole, though the write brought back only one of its fields.
 * @param {object} typed
 * @param {string[]} path
 */
function restoring(typed, path) {
  const missing = path.findIndex((_, index) => valueAt(typed, path.slice(0, index + 1)) === undefined);
  if (missing >= 0) return deletion(["system", ...path.slice(0, missing + 1)]);
  return { [["system", ...path].join(".")]: valueAt(typed, path) };
}

/**
 * @param {Actor.Implementation} actor
 * @param {Record<string, unknown>} changes
 * @param {string[][]} paths The stored values that the changes replace.
 */
export async function updateKeepingEdits(actor, changes, paths) {
  const [write, planned] = [foundry.utils.randomID(), storedSystem(actor)];
  let [typed, written] = [planned, /** @type {object | null} */ (null)];
  const hook = Hooks.on("updateActor", (updated, _changed, options) => {
    if (updated.uuid !== actor.uuid || written) return;
    if (Reflect.get(options, MOD) === write) written = storedSystem(updated);
    else typed = storedSystem(updated);
  });
  await attempt(actor.update(changes, /** @type {{}} */ ({ [MOD]: write })));
  Hooks.off("updateActor", hook);
  if (typed === planned || !written) return;
  const [ours, now] = [written, storedSystem(actor)];
  const wiped = paths.filter(
    (path) => wasTyped(actor, planned, typed, path) && differ(typed, ours, path) && !differ(ours, now, path),
  );
  if (wiped.length === 0) return;
  await updateKeepingEdits(actor, Object.assign({}, ...wiped.map((path) => restoring(typed, path))), wiped);
}
