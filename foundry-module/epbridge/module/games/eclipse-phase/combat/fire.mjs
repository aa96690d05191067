// What the sheet, the HUD and macros do with a weapon.

import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { inform, warn } from "../../../core/notify.mjs";
import { placeOf } from "../../../documents/places.mjs";
import { isPending } from "../../../net/requests.mjs";
import { launch } from "../../../ui/launch.mjs";
import { canPickPoint, pickPoint } from "../../../ui/point-picker.mjs";
import { sheetlessTargets, targetsAgainst } from "../targets.mjs";
import { AttackDialog } from "./attack-dialog.mjs";
import { wantsPoint, weaponControl, wieldedWeapon } from "./wielded-weapons.mjs";

/**
 * @param {Actor.Implementation} actor
 * @param {string} weapon
 * @returns {Wire.Attack}
 */
const asLastUsed = (actor, weapon) => ({
  type: "ep.attack",
  weapon,
  habit: wieldedWeapon(actor, weapon)?.gear.habit,
});

/**
 * Attack this user's targets, or a point that they pick, with the weapon as it was last used.
 * @param {Actor.Implementation} actor
 * @param {string} weaponId An Item's id, or "unarmed".
 * @returns {Promise<boolean>} Whether the attack was made.
 */
export async function fire(actor, weaponId) {
  const [wielded, own, control] = [
    wieldedWeapon(actor, weaponId),
    referenceTo(actor),
    weaponControl(actor, weaponId),
  ];
  if (!wielded) warn(t("refusal.no_such_weapon"));
  if (!wielded || isPending(control)) return false;
  const targets = targetsAgainst([actor]).map((token) => token.uuid);
  const act = { action: asLastUsed(actor, weaponId), actors: [own] };
  const [prop] = targets.length > 0 ? [] : sheetlessTargets();
  if (!canPickPoint(own) || !wantsPoint(actor, wielded, wielded.mode, targets.length > 0 || Boolean(prop))) {
    if (!prop) return launch({ ...act, targets }, control);
    const isMade = await launch({ ...act, point: placeOf(prop) }, control);
    if (isMade) inform(t("sheetless.shot_at", { name: prop.name }));
    return isMade;
  }
  const point = await pickPoint(wielded.name);
  return point !== null && launch({ ...act, point }, control);
}

/**
 * Open the attack dialog, with the weapon as it was last used.
 * @param {Actor.Implementation} actor
 * @param {string} weaponId An Item's id, or "unarmed".
 */
export function openAttack(actor, weaponId) {
  if (!wieldedWeapon(actor, weaponId)) warn(t("refusal.no_such_weapon"));
  else AttackDialog.open({ action: asLastUsed(actor, weaponId), actors: [referenceTo(actor)] });
}

/**
 * @param {Actor.Implementation} actor
 * @param {"ep.full_defense" | "ep.escape"} type
 */
export function takeAction(actor, type) {
  const targets = type === "ep.escape" ? targetsAgainst([actor]).map((token) => token.uuid) : [];
  return launch({ action: { type }, actors: [referenceTo(actor)], targets }, weaponControl(actor, type));
}
