// From a reference to its document, and back.

import { MOST_ACTORS } from "../generated/protocol.mjs";
import { MOD } from "./ids.mjs";

/**
 * The UUIDs of the tokens' sheets that have been merged into this actor's. Each ends with the actor's own,
 * so a duplicate, which has the same flags, has none.
 * @param {Actor.Implementation} actor
 */
export const formerUuids = (actor) =>
  (actor.getFlag(MOD, "merged") ?? []).filter((uuid) => uuid.endsWith(`.${actor.uuid}`));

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
 * Cards know an unlinked token's sheet by its own UUID, which follows it when it is merged with its actor's,
 * and outlasts the token. A token that is unlinked again takes it back.
 * @param {string} uuid
 * @returns {any} The document, or null.
 */
export function lookUp(uuid) {
  const [, tokenUuid, actorUuid] = /^(Scene\..+)\.(Actor\.\w+)$/.exec(uuid) ?? [];
  const actor = actorUuid ? fromUuid(actorUuid) : null;
  const merged = actor && formerUuids(actor).includes(uuid) && !fromUuid(tokenUuid)?.actor?.isToken;
  return merged ? actor : fromUuid(uuid);
}

/**
 * Every UUID that leads to an actor, its own last, if it has more than one.
 * @param {Actor.Implementation} actor
 */
export function aliasesOf(actor) {
  const former = formerUuids(actor).filter((uuid) => lookUp(uuid) === actor);
  return former.length > 0 ? [...former.slice(0, MOST_ACTORS - 1), actor.uuid] : undefined;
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
