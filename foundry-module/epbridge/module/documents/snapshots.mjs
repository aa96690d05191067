import { moduleVersion } from "../core/ids.mjs";
import { aliasesOf, lookUp } from "../core/lookup.mjs";
import { actorTypeOf, isPlayable } from "../core/registry.mjs";
import { whoIs } from "../core/visibility.mjs";
import { LONGEST_NAME } from "../generated/protocol.mjs";
import { placeOf } from "./places.mjs";
import { storedSystem } from "./stored.mjs";

/** @import { StoredSystem } from "./stored.mjs" */

/**
 * A name that the protocol will carry, however long or oddly cut the stored one is.
 * @param {string} text
 */
export const truncateName = (text) =>
  Array.from(text)
    .slice(0, LONGEST_NAME)
    .join("")
    .replace(/\p{Surrogate}/gu, "\ufffd");

/**
 * @param {Actor.Implementation} actor A playable one.
 * @param {StoredSystem} system
 */
const inputs = (actor, system) =>
  /** @type {Wire.Snapshot["sheet"]} */ (actorTypeOf(actor)?.inputs(actor, system));

/**
 * Two 32-bit FNV-style lanes over JSON with sorted keys. `crypto.subtle` is missing on plain http.
 * @param {unknown} data
 */
function hash(data) {
  const json = JSON.stringify(data, (_, value) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < json.length; index++) {
    low = Math.imul(low ^ json.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ json.charCodeAt(index), 0x5bd1e995);
  }
  return [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, "0")).join("");
}

/** @param {Actor.Implementation} actor */
export const fingerprint = (actor) => hash(inputs(actor, storedSystem(actor)));

/**
 * Ties the derived figures to what they were derived from. It covers the figures too, because an unlinked
 * token inherits those of its base actor wherever its own happened to be the same.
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
export function snapshot(uuid, sender) {
  const found = find(uuid);
  if (!found) return null;
  const { actor, token } = found;
  const owned = actor.testUserPermission(sender, "OWNER");
  const sheet = inputs(actor, storedSystem(actor));
  const who = whoIs(actor, token);
  who.name = truncateName(who.name);
  // A card's changes stay under the UUID that the sheet had then.
  if (uuid !== token?.uuid) who.uuid = uuid;
  // A player who acts for their own hidden token has chosen to be heard.
  if (owned && !sender.isGM) who.hidden = false;
  const place = token && placeOf(token);
  return { who, sheet, fingerprint: hash(sheet), owned, place, aliases: aliasesOf(actor) };
}

/**
 * @param {string[]} uuids
 * @param {User.Implementation} sender
 */
export const snapshots = (uuids, sender) => Object.fromEntries(uuids.map((id) => [id, snapshot(id, sender)]));
