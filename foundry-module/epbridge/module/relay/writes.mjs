// Turns the bridge's patches into Foundry's actor updates.

import { deletion } from "../core/compat.mjs";
import { sealOf } from "../documents/snapshots.mjs";
import { wrongIcons } from "../documents/statuses.mjs";
import { storedSystem } from "../documents/stored.mjs";

/**
 * The argument for `actor.update` that applies a patch.
 * @param {Actor.Implementation} actor
 * @param {Wire.Patch} patch
 * @param {{seal: boolean}} options Whether to mark the derived stats as current, by storing their seal: a
 *   hash of them and of what they were computed from.
 * @returns {Record<string, unknown>}
 */
export function changesFor(actor, { set = [], unset = [] }, { seal }) {
  /** @type {Record<string, unknown>} */
  const changes = {};
  const after = storedSystem(actor);
  for (const { path, value } of set) {
    changes[["system", ...path].join(".")] = value;
    foundry.utils.setProperty(after, path.join("."), value);
  }
  for (const path of unset) {
    Object.assign(changes, deletion(["system", ...path]));
    const holder = /** @type {object} */ (foundry.utils.getProperty(after, path.slice(0, -1).join(".")));
    Reflect.deleteProperty(holder, String(path.at(-1)));
  }
  if (seal) changes["system.derived.seal"] = sealOf(actor, after);
  return changes;
}

/**
 * Waits for a write, and only logs its failure. Foundry shows its own notice, and the caller reads the
 * document back to learn what was stored.
 * @param {Promise<unknown>} write
 */
export const attempt = (write) => write.catch((error) => console.warn("EP Bridge:", error));

/**
 * Makes an actor's status icons match its derived statuses.
 * @param {Actor.Implementation} actor
 */
export async function showIcons(actor) {
  for (const { id, ...options } of wrongIcons(actor)) {
    await attempt(actor.toggleStatusEffect(id, /** @type {any} */ ({ ...options, iconOnly: true })));
  }
}
