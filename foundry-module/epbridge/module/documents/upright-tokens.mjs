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
  const movesOrSetsLock = ["x", "y", "lockRotation"].some(
    (key) => key in changes && changes[key] !== Reflect.get(token._source, key),
  );
  if (movesOrSetsLock && isPlayable(token.actor) && !isDecided(token))
    foundry.utils.mergeObject(changes, { lockRotation: changes.lockRotation ?? true, ...DECIDED });
}

/**
 * Respects the GM's choice on an older actor's prototype.
 * @param {Actor.Implementation} actor
 * @param {any} changes
 */
function noteChoice(actor, { prototypeToken: token }) {
  const isChosen =
    token && "lockRotation" in token && token.lockRotation !== actor.prototypeToken.lockRotation;
  if (isChosen && isPlayable(actor)) foundry.utils.mergeObject(token, DECIDED);
}

export function keepTokensUpright() {
  Hooks.on("preCreateActor", lockPrototype);
  Hooks.on("preUpdateActor", noteChoice);
  Hooks.on("preUpdateToken", lockOnFirstMove);
}
