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
 * Strings, because Foundry would merge an object with the one before.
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
 * A fight among another system's actors is left to that system.
 * @param {Combat.Implementation} combat
 */
export const isOurs = (combat) =>
  Boolean(combat.getFlag(MOD, "progress")) || combat.combatants.some(({ actor }) => isCharacter(actor));

/** @param {Combatant.Implementation} combatant */
export const uuidOf = ({ token, actor }) => (isCharacter(actor) ? (token ?? actor).uuid : null);
