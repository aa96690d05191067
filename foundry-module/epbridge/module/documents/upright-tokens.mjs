// Keeps our actors' portraits upright. Foundry turns a token to face the way that it moves, unless its
// rotation is locked.
//
// The lock is set once, and a flag records that. So a GM who has art seen from above can unlock it for good.

import { MOD } from "../core/ids.mjs";
import { isPlayable } from "../core/registry.mjs";

const DECIDED = { flags: { [MOD]: { rotation_decided: true } } };

/** @param {{flags?: object} | undefined} token */
const isDecided = (token) => foundry.utils.getProperty(token ?? {}, `flags.${MOD}.rotation_decided`) === true;

/** @param {Actor.Implementation} actor */
function lockPrototype(actor) {
  if (isPlayable(actor) && !isDecided(actor.prototypeToken))
    actor.updateSource(/** @type {any} */ ({ prototypeToken: { lockRotation: true, ...DECIDED } }));
}

/**
 * Locks an older token as it first moves, unless the GM is choosing in this very update.
 * @param {TokenDocument.Implementation} token
 * @param {any} changes
 */
function lockOnFirstMove(token, changes) {
  const isAtStake = ["x", "y", "lockRotation"].some(
    (key) => key in changes && changes[key] !== Reflect.get(token._source, key),
  );
  if (isAtStake && isPlayable(token.actor) && !isDecided(token))
    foundry.utils.mergeObject(changes, { lockRotation: changes.lockRotation ?? true, ...DECIDED });
}

export function keepTokensUpright() {
  Hooks.on("preCreateActor", lockPrototype);
  Hooks.on("preUpdateToken", lockOnFirstMove);
}
