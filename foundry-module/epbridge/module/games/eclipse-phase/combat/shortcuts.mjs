// What the keys for attacking and reloading do.

import { BARE_HANDS } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { warn } from "../../../core/notify.mjs";
import { cardOf } from "../../../documents/card-data.mjs";
import { focusHud } from "../../../ui/hud.mjs";
import { fire, openAttack } from "./fire.mjs";
import { reload } from "./weapon-list.mjs";
import { wieldedWeapons } from "./wielded-weapons.mjs";

/** @import { WieldedWeapon } from "./wielded-weapons.mjs" */

/** How far back in the chat the last attack is looked for. */
const MOST_MESSAGES = 200;

/** @param {Actor.Implementation} actor */
const inHand = (actor) => wieldedWeapons(actor).filter(({ gear }) => gear.in_use);

/**
 * The one of these weapons with which the actor last attacked, if the chat still shows it.
 * @param {Actor.Implementation} actor
 * @param {WieldedWeapon[]} weapons
 */
function lastUsed(actor, weapons) {
  const cards = game.messages.contents.slice(-MOST_MESSAGES).flatMap((message) => cardOf(message) ?? []);
  const used = cards.flatMap(({ action, actors, undone }) =>
    action.type === "ep.attack" && !undone && actors[0] === actor.uuid ? action.weapon : [],
  );
  return weapons.find(({ key }) => key === used.at(-1));
}

/** @param {WieldedWeapon[]} weapons */
const onlyOne = (weapons) => (weapons.length === 1 ? weapons[0] : undefined);

/** @type {import("../../../core/registry.mjs").Game["shortcuts"]} Each lets the user choose if it would have to guess. */
export const shortcuts = {
  attack(actor, withOptions) {
    const weapons = inHand(actor);
    const weapon =
      lastUsed(actor, weapons) ??
      onlyOne(weapons.filter(({ key }) => key !== BARE_HANDS)) ??
      onlyOne(weapons);
    if (!weapon) return focusHud(actor, "[data-fight=fire]");
    return (withOptions ? openAttack : fire)(actor, weapon.key);
  },

  reload(actor, withOptions) {
    const guns = inHand(actor).filter(({ left }) => left !== null);
    const gun =
      lastUsed(actor, guns) ??
      onlyOne(guns.filter(({ left, capacity }) => left !== capacity)) ??
      onlyOne(guns);
    if (guns.length === 0) return warn(t("reload.no_gun"));
    return gun ? reload(actor, gun.key, withOptions) : focusHud(actor, "[data-fight=reload]");
  },
};
