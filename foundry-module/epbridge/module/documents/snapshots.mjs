// Snapshots: what the relay sends the bridge about an actor, and the hashes that tell when it has changed.

import { hash } from "../core/hash.mjs";
import { moduleVersion } from "../core/ids.mjs";
import { aliasesOf, lookUp } from "../core/lookup.mjs";
import { actorTypeOf, isPlayable } from "../core/registry.mjs";
import { whoIs } from "../core/visibility.mjs";
import { LONGEST_NAME } from "../generated/protocol.mjs";
import { otherActorData } from "./from-sheets.mjs";
import { placeOf } from "./places.mjs";
import { storedSystem } from "./stored.mjs";

/** @import { StoredSystem } from "./stored.mjs" */

/**
 * Replaces any broken half of a surrogate pair, which the bridge could not decode.
 * @param {string} text
 */
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

/**
 * Cuts a text to the length that the protocol allows.
 * @param {string} text
 */
export function truncateName(text) {
  const short = text.length > LONGEST_NAME ? Array.from(text).slice(0, LONGEST_NAME).join("") : text;
  return wellFormed(short);
}

/**
 * @param {Actor.Implementation} actor A playable one.
 * @param {StoredSystem} system
 */
const inputs = (actor, system, whole = false) =>
  /** @type {Wire.Snapshot["sheet"]} */ (actorTypeOf(actor)?.inputs(actor, system, whole));

/**
 * A hash of what the rules read of an actor. A patch is written only while it is unchanged.
 * @param {Actor.Implementation} actor
 */
export const fingerprint = (actor) => hash(inputs(actor, storedSystem(actor)));

/**
 * A hash of everything that an actor's derived figures depend on. They are stale when the stored seal differs.
 * It covers the figures too, because an unlinked token inherits its base actor's wherever its own were equal.
 * @param {Actor.Implementation} actor
 * @param {StoredSystem} system
 */
export function sealOf(actor, system) {
  const { seal, ...figures } = system.derived;
  return hash([moduleVersion(), actorTypeOf(actor)?.rules(), inputs(actor, system), figures]);
}

/** @param {Actor.Implementation} actor */
export function isStale(actor) {
  const system = storedSystem(actor);
  return system.derived.seal !== sealOf(actor, system);
}

/**
 * @param {string} uuid Of a token or an actor.
 * @returns {{actor: Actor.Implementation, token: TokenDocument.Implementation | null} | null}
 */
export function find(uuid) {
  // Nothing can be played on a compendium's actors.
  if (!/^(Actor|Scene)\./.test(uuid)) return null;
  const found = lookUp(uuid);
  const token = found?.documentName === "Token" ? found : null;
  const actor = token ? token.actor : found;
  return isPlayable(actor) ? { actor, token: token ?? actor.token } : null;
}

/**
 * @param {string} uuid
 * @param {User.Implementation} sender
 * @returns {Wire.Snapshot | null}
 */
export function snapshot(uuid, sender, whole = false, found = find(uuid)) {
  if (!found) return null;
  const { actor, token } = found;
  const owned = actor.testUserPermission(sender, "OWNER");
  const sheet = inputs(actor, storedSystem(actor));
  const who = whoIs(actor, token);
  who.name = truncateName(who.name);
  // An old card may know this actor by a former UUID, and its changes are recorded under that one.
  if (uuid !== token?.uuid) who.uuid = uuid;
  // A player who acts with their own hidden token has chosen to reveal it on the card.
  if (owned && !sender.isGM) who.hidden = false;
  const place = token && placeOf(token);
  const seen = { who, sheet, fingerprint: hash(sheet), owned, place, aliases: aliasesOf(actor) };
  if (!whole) return seen;
  const other_data = actor.isToken ? "" : otherActorData(actor);
  return { ...seen, sheet: inputs(actor, storedSystem(actor), true), whole, other_data };
}

/**
 * @param {string[]} uuids
 * @param {User.Implementation} sender
 */
export const snapshots = (uuids, sender, whole = false) =>
  Object.fromEntries(uuids.map((id) => [id, snapshot(id, sender, whole)]));
