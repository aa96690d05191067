// Who takes part in a conflict.

import { referenceTo } from "../documents/lookup.mjs";
import { find } from "../documents/snapshots.mjs";
import { t } from "../words.mjs";
import { conflictOf, sheetOf } from "./actors.mjs";
import { ownLabel, rowsOf } from "./tables.mjs";

/** @typedef {ReturnType<typeof participantsOf>[number]} Participant */

/**
 * The participants of a conflict that still exist and that this user may see. One who has since joined
 * another conflict has no Reserve in this one.
 * @param {Actor.Implementation} conflict
 */
export const participantsOf = (conflict) =>
  Object.entries(conflictOf(conflict).participants).flatMap(([key, entry]) => {
    const actor = find(entry.actor)?.actor;
    const seen = actor && (actor.isOwner || !find(referenceTo(actor))?.token?.hidden);
    if (!seen) return [];
    const hasReserve = Boolean(entry.ready) && sheetOf(actor).conflict === conflict.uuid;
    return { ...entry, key, actor, hasReserve };
  });

/**
 * Player characters start on one side, and everyone else on the other.
 * @param {Actor.Implementation[]} actors
 */
export const enlisted = (actors) =>
  Object.fromEntries(
    [...new Set(actors)].map((actor) => [
      foundry.utils.randomID(),
      { actor: actor.uuid, side: actor.hasPlayerOwner ? "a" : "b" },
    ]),
  );

/**
 * What leaving a participant's skill empty means.
 * @param {Actor.Implementation} conflict
 */
export const usualSkillIn = (conflict, substitute = "") =>
  t("ml.by_default", {
    skill: ownLabel(substitute || rowsOf("conflicts")[conflictOf(conflict).kind]?.secondary || ""),
  });

/** @param {Participant} participant */
export const needsReserve = ({ ready, hasReserve, out }) => !ready || (!hasReserve && !out);
