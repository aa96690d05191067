// Where a fight stands is kept in flags, which only the relay writes.

import { MOD } from "../../../core/ids.mjs";
import { isCharacter } from "../models/character.mjs";

/**
 * @typedef {Wire.Progress & {step: number, request: string, after?: string | null}} StoredProgress
 * `step` counts the moves made, and `request` is the last one's id, so a repeated or stale click does nothing.
 * `after` is the last chat message at the time of that move.
 * @typedef {Wire.TrackerRow & {rank: number}} StoredRow
 */

/**
 * Parses a flag. They are stored as JSON text, because Foundry would merge an object with the previous one.
 * @param {string | undefined} flag
 */
function read(flag) {
  try {
    return JSON.parse(flag ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Combat.Implementation} combat
 * @returns {StoredProgress}
 */
export const progressOf = (combat) => read(combat.getFlag(MOD, "progress")) ?? { step: 0, request: "" };

/**
 * @param {Combatant.Implementation} combatant
 * @returns {StoredRow | null}
 */
export const rowOf = (combatant) => read(combatant.getFlag(MOD, "row"));

/**
 * Whether the bridge runs this fight. One among another system's actors is left to that system.
 * @param {Combat.Implementation} combat
 */
export const isOurs = (combat) =>
  Boolean(combat.getFlag(MOD, "progress")) || combat.combatants.some(({ actor }) => isCharacter(actor));

/**
 * The UUID by which the bridge knows a combatant, or null if it is no Eclipse Phase character.
 * @param {Combatant.Implementation} combatant
 */
export const uuidOf = ({ token, actor }) => (isCharacter(actor) ? (token ?? actor).uuid : null);
