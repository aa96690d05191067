// The characters that a dialog can list, so that its user need not pick them on the map.

import { referenceTo } from "../../core/lookup.mjs";
import { isSeen, whoIs } from "../../core/visibility.mjs";
import { find } from "../../documents/snapshots.mjs";

/** @typedef {{uuid: string, name: string, actor: Actor.Implementation}} Member */

/**
 * Whether unlinked tokens are copied from this actor. It is not listed, since changing it would change them all.
 * @param {Actor.Implementation} actor
 */
const isTemplate = ({ id }) =>
  game.scenes.some(({ tokens }) => tokens.some(({ actorId, actorLink }) => actorId === id && !actorLink));

/**
 * The players' characters. One whose tokens are unlinked, such as a drone, counts as its copies on this scene,
 * since changing the actor itself would change them all.
 * @returns {Actor.Implementation[]}
 */
export function partyInPlay() {
  const owned = game.actors.filter((actor) => actor.hasPlayerOwner);
  const bases = owned.filter((actor) => !actor.prototypeToken.actorLink && isTemplate(actor));
  const copies = [...(canvas.scene?.tokens ?? [])]
    .filter(({ actorId }) => bases.some(({ id }) => id === actorId))
    .flatMap(({ actor }) => actor ?? []);
  return [...new Set([...owned.filter((actor) => !bases.includes(actor)), ...copies])];
}

/**
 * The party, then whoever else this user owns: each once, under a token in view if they have one.
 * @param {import("../targets.mjs").IsCharacter} isCharacter
 * @param {TokenDocument.Implementation[]} tokens
 * @returns {Member[]}
 */
export function membersOf(isCharacter, tokens = [...(canvas.scene?.tokens ?? [])]) {
  const uuids = [
    ...partyInPlay().filter(isCharacter).map(referenceTo),
    ...tokens.map(({ uuid }) => uuid),
    ...game.actors.filter((actor) => isCharacter(actor) && !isTemplate(actor)).map(referenceTo),
  ];
  /** @type {Map<string, Member>} */
  const members = new Map();
  for (const uuid of uuids) {
    const { actor, token } = find(uuid) ?? {};
    if (!actor || !isCharacter(actor) || members.has(actor.uuid)) continue;
    if (actor.isOwner || (actor.hasPlayerOwner && isSeen(whoIs(actor, token))))
      members.set(actor.uuid, { uuid, actor, name: (token ?? actor).name });
  }
  return [...members.values()];
}

/**
 * Members as the `candidates` of a dialog. The NPCs who do not start ticked are folded away.
 * @param {Member[]} members
 * @param {(actor: Actor.Implementation) => boolean} startsTicked
 * @returns {import("./action-dialog.mjs").Candidate[]}
 */
export const asCandidates = (members, startsTicked) =>
  members.map(({ uuid, name, actor }) => {
    const isTicked = startsTicked(actor);
    return { uuid, name, isTicked, isFolded: !isTicked && !actor.hasPlayerOwner };
  });
