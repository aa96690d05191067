// The keys that act for a character: attack, reload, choose a target, open its token's menu, end its turn.

import { t } from "../../core/i18n.mjs";
import { warn } from "../../core/notify.mjs";
import { GAMES } from "../../core/registry.mjs";
import { metresTo, placeOf } from "../../documents/places.mjs";
import { hasFallen } from "../../documents/statuses.mjs";
import { focusHud } from "../hud.mjs";
import { ownActors, selectedActors } from "../selection.mjs";

/** @param {Actor.Implementation | null | undefined} actor */
const gameOf = (actor) => GAMES.find(({ isCharacter }) => isCharacter(actor));

/** Whether it is the turn of someone whom this user plays. The GM owns everyone, but plays only the NPCs. */
function playsTheTurn() {
  const combatant = game.combat?.started ? game.combat.combatant : null;
  return Boolean(game.user.isGM ? combatant?.isNPC : combatant?.isOwner);
}

/**
 * Whom a key acts for: the selected token, or else whoever of the user's has the turn, or their own character.
 * It warns, and gives nothing, if it would have to guess.
 */
function actingCharacter() {
  const turn = playsTheTurn() ? game.combat?.combatant?.actor : null;
  const choices = [selectedActors(gameOf), turn && gameOf(turn) ? [turn] : [], ownActors(gameOf)];
  const [actor, another] = choices.find(({ length }) => length > 0) ?? [];
  if (!actor || another) return void warn(t("keys.select_one"));
  return actor;
}

/**
 * @param {"attack" | "reload"} name
 * @param {boolean} withOptions
 */
export function useShortcut(name, withOptions) {
  const actor = actingCharacter();
  const shortcut = gameOf(actor)?.shortcuts[name];
  if (actor && shortcut) shortcut(actor, withOptions);
  else if (actor) warn(t("keys.not_in_this_game"));
}

/**
 * Targets the next character in sight: the other side first, the nearest first, then the fallen, then nobody.
 * @param {boolean} backwards
 */
export function cycleTargets(backwards) {
  const actor = actingCharacter();
  if (!actor) return;
  const own = actor.getActiveTokens().at(0)?.document;
  const isAlly = (/** @type {Token.Implementation} */ token) =>
    token.actor?.hasPlayerOwner === actor.hasPlayerOwner;
  const metres = (/** @type {Token.Implementation} */ { document }) =>
    own ? metresTo(placeOf(own), placeOf(document)) : 0;
  const tokens = (canvas.tokens?.placeables ?? [])
    .filter(
      (token) => token.visible && !token.document.isSecret && gameOf(token.actor) && token.actor !== actor,
    )
    .sort(
      (a, b) =>
        Number(hasFallen(a.actor)) - Number(hasFallen(b.actor)) ||
        Number(isAlly(a)) - Number(isAlly(b)) ||
        metres(a) - metres(b),
    );
  if (backwards) tokens.reverse();
  const next = tokens.at(tokens.findLastIndex((token) => game.user.targets.has(token)) + 1);
  if (next) next.setTarget(true, { releaseOthers: true });
  else for (const token of [...game.user.targets]) token.setTarget(false, { releaseOthers: false });
}

export function openMenu() {
  // Foundry's menu acts on all the selected tokens, so there may be several.
  const actor = selectedActors(() => true).at(0) ?? actingCharacter();
  if (actor) focusHud(actor);
}

/**
 * Begins the fight, or ends the turn, for whoever may press that button of the tracker. The selection then
 * follows the turn, so that the next key does not act for whoever has just finished.
 */
export async function endTurn() {
  const { combat, user } = game;
  if (!combat) return warn(t("keys.no_fight"));
  if (!user.isGM && !playsTheTurn()) return warn(t("keys.not_your_turn"));
  await (combat.started ? combat.nextTurn() : combat.startCombat());
  if (playsTheTurn()) combat.combatant?.token?.object?.control();
  else if (user.isGM) canvas.tokens?.releaseAll();
}
