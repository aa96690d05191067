import { isCharacter } from "../documents/character.mjs";
import { Signal } from "../signal.mjs";

export const targetsChanged = new Signal();

// Some versions fire this hook before the user's set of targets is updated.
Hooks.on("targetToken", (user) => user.isSelf && queueMicrotask(() => targetsChanged.send()));

/**
 * The characters that this user is targeting, leaving out those who are acting.
 * @param {Actor.Implementation[]} acting
 */
export const targetsAgainst = (acting) =>
  [...game.user.targets]
    .map((token) => token.document)
    .filter(({ actor }) => isCharacter(actor) && !acting.some((each) => each.uuid === actor.uuid));
