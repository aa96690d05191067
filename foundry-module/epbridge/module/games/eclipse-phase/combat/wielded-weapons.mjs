// An actor's weapons as the bridge last described them, for the sheet, the HUD and the dialogs.

import { BARE_HANDS, UNARMED } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { BLANKS } from "../models/blanks.mjs";
import { stored } from "../models/character.mjs";

/**
 * @typedef {Wire.WeaponRow & {name: string, figures: Required<Wire.Weapon>, gear: Required<Wire.Gear>}} WieldedWeapon
 */

/**
 * @param {Actor.Implementation} actor
 * @returns {WieldedWeapon[]}
 */
export function wieldedWeapons(actor) {
  const { derived, gear } = stored(actor);
  return derived.weapons.flatMap((row) => {
    const item = actor.items.get(row.key);
    if (!item && row.key !== BARE_HANDS) return [];
    const figures = /** @type {WieldedWeapon["figures"]} */ (item ? item.toObject().system : UNARMED);
    const kept = /** @type {WieldedWeapon["gear"]} */ ({ ...BLANKS.gear, ...gear[row.key] });
    return { ...row, name: item?.name ?? t("attack.unarmed"), figures, gear: kept };
  });
}

/**
 * @param {Actor.Implementation | undefined} actor
 * @param {string} key
 */
export const wieldedWeapon = (actor, key) =>
  actor && wieldedWeapons(actor).find((wielded) => wielded.key === key);

/**
 * Whether an attack is aimed at a point of the map, and not at the user's targets.
 * @param {Actor.Implementation} actor
 * @param {WieldedWeapon} wielded
 * @param {string} mode
 * @param {boolean} hasTargets
 */
export function wantsPoint(actor, { aims }, mode, hasTargets) {
  if (mode === "suppress") return !(hasTargets && stored(actor).derived.statuses.includes("suppressing"));
  return aims === "always" || (aims === "untargeted" && !hasTargets);
}

/**
 * @param {Actor.Implementation} actor
 * @param {string} key
 */
export const weaponControl = (actor, key) => `${actor.uuid} weapon ${key}`;
