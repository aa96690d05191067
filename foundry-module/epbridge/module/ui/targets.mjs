// The tokens that this user is targeting, as dialogs and cards need them.

import { nameOf, t } from "../core/i18n.mjs";
import { Signal } from "../core/signal.mjs";
import { targetedTokens, whoIs } from "../core/visibility.mjs";
import { find } from "../documents/snapshots.mjs";

/** @typedef {import("../core/registry.mjs").Game["isCharacter"]} IsCharacter */

export const targetsChanged = new Signal();

// Some versions fire this hook before the user's set of targets is updated.
Hooks.on("targetToken", (user) => user.isSelf && queueMicrotask(() => targetsChanged.send()));

/**
 * The characters that this user is targeting, leaving out those who are acting.
 * @param {IsCharacter} isCharacter
 * @param {Actor.Implementation[]} acting
 */
export const targetedCharacters = (isCharacter, acting) =>
  targetedTokens()
    .map((token) => token.document)
    .filter(({ actor }) => isCharacter(actor) && !acting.some((each) => each.uuid === actor?.uuid));

/**
 * The tokens that this user is targeting and that the rules cannot act on, such as a crate.
 * @param {IsCharacter} isCharacter
 */
export const targetedOthers = (isCharacter) =>
  targetedTokens()
    .map((token) => token.document)
    .filter(({ actor }) => !isCharacter(actor));

/**
 * The UUID and name of a target that was chosen earlier, and may since have been hidden or deleted.
 * @param {string} uuid
 */
export function recalled(uuid) {
  const found = find(uuid);
  return { uuid, name: found ? nameOf(whoIs(found.actor, found.token)) : t("attack.someone") };
}
