// Each token of an NPC is a character of its own. The tokens of a player's character share its one sheet.

import { deletion } from "../../../core/compat.mjs";
import { MOD } from "../../../core/ids.mjs";
import { formerUuids, placedTokens } from "../../../core/lookup.mjs";
import { notesOf } from "../../../documents/notes.mjs";
import { fingerprint } from "../../../documents/snapshots.mjs";
import { APPENDED_NUMBER } from "../../../documents/token-names.mjs";
import { sheetOf } from "../actors.mjs";

/** @param {boolean} actorLink */
export const linkage = (actorLink) => ({ actorLink, appendNumber: !actorLink });

/**
 * The update that turns one stored object into another. Foundry merges, so missing keys must be deleted.
 * @param {Record<string, any>} from
 * @param {Record<string, any>} to
 * @param {string[]} path
 * @returns {Record<string, unknown>}
 */
function replacement(from, to, path) {
  const changes = Object.keys({ ...from, ...to }).map((key) => {
    if (!(key in to)) return deletion([...path, key]);
    const nested = [from[key], to[key]].every((value) => value?.constructor === Object);
    return nested ? replacement(from[key], to[key], [...path, key]) : { [[...path, key].join(".")]: to[key] };
  });
  return Object.assign({}, ...changes);
}

/**
 * Links an actor's tokens to it, once a player has been given it. Foundry sets owners only after creating an
 * actor, so a player's character starts as an NPC with unlinked tokens. If its sheet was filled in through
 * one token, the actor takes that sheet. Tokens stay unlinked if several are on one scene, as a player's
 * drones are, or if several have been changed.
 * @param {Actor.Implementation} actor
 */
export async function linkTokens(actor) {
  const tokens = placedTokens(actor).filter(({ actorLink }) => !actorLink);
  if (new Set(tokens.map(({ parent }) => parent)).size < tokens.length) return;
  const own = sheetOf(actor);
  const copies = tokens.flatMap((token) => token.actor ?? []);
  const changed = copies.filter(
    (copy) => fingerprint(copy) !== fingerprint(actor) || notesOf(copy) !== notesOf(actor),
  );
  const sheet = changed.length === 1 && replacement(own, sheetOf(changed[0]), ["system"]);
  const unchanged = copies.filter((copy) => !changed.includes(copy));
  // The token whose sheet is kept comes first, so that undo follows that token's earlier cards.
  const merging = sheet ? [...changed, ...unchanged] : unchanged;
  const merged = [...new Set([...merging.map(({ uuid }) => uuid), ...formerUuids(actor)])];
  const changes = { ...sheet, prototypeToken: linkage(true), [`flags.${MOD}.merged`]: merged };
  if (!(await actor.update(/** @type {any} */ (changes)))) return;
  for (const { token } of merging)
    await token?.update({ actorLink: true, name: token.name.replace(APPENDED_NUMBER, "") });
}
