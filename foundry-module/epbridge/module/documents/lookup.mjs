// From a reference to its document, and back.

import { MOD } from "../ids.mjs";

/** The update that links a token whose own sheet lives on in its actor's. */
export const mergeWithActor = () => ({ actorLink: true, [`flags.${MOD}.merged`]: true });

/**
 * Foundry throws, instead of finding nothing, for the actor of a token that has since been linked.
 * @param {string} uuid
 * @returns {any} The document, or null.
 */
function fromUuid(uuid) {
  try {
    return foundry.utils.fromUuidSync(uuid);
  } catch {
    return null;
  }
}

/**
 * Cards know an unlinked token's sheet by its own UUID, which follows it when it is merged with its actor's.
 * @param {string} uuid
 * @returns {any} The document, or null.
 */
export function lookUp(uuid) {
  const [, tokenUuid] = /^(Scene\..+)\.Actor\.\w+$/.exec(uuid) ?? [];
  const token = tokenUuid ? fromUuid(tokenUuid) : null;
  return token?.actorLink && token.getFlag(MOD, "merged") ? token.actor : fromUuid(uuid);
}

/**
 * An actor's tokens on every scene. Foundry also lists previews and drafts, which on 14 have no UUID.
 * @param {Actor.Implementation} actor
 */
export const placedTokens = (actor) =>
  actor.getDependentTokens().filter((token) => token.parent?.tokens.get(String(token.id)) === token);

/**
 * An actor's token if it has one in view, since the token has the name and may be hidden.
 * @param {Actor.Implementation} actor
 * @returns {string}
 */
export function referenceTo(actor) {
  const tokens = actor.token ? [actor.token] : actor.getActiveTokens(true, true);
  const chosen = tokens.find((token) => token.object?.controlled) ?? tokens.find((token) => !token.hidden);
  return (chosen ?? tokens.at(0) ?? actor).uuid;
}
