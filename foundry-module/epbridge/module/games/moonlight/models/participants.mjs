// Who takes part in a conflict.

import { STARTING_SIDES } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { warn } from "../../../core/notify.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { isNewer } from "../../../documents/versions.mjs";
import { MOONLIGHT, conflictOf, isA, isShown, selected, sheetOf, shownName } from "../actors.mjs";
import { ownLabel, rowsOf } from "../tables/tables.mjs";
import { leftIn } from "./reserves.mjs";

/** @typedef {ReturnType<typeof participantsOf>[number]} Participant */

/**
 * The participants as the rules read them: each under their present UUID, with what is `left` of their Reserve.
 * @param {Actor.Implementation} conflict
 * @param {Pick<ReturnType<typeof conflictOf>, "participants" | "derived">} stored
 */
export const withReserves = (conflict, { participants, derived }) =>
  Object.fromEntries(
    Object.entries(participants).map(([key, { name, ...entry }]) => {
      const actor = find(entry.actor)?.actor;
      if (!actor) return [key, { ...entry, was_out: derived.out.includes(key) }];
      if (!isA(actor, MOONLIGHT) || isNewer(actor)) return [key, entry];
      return [key, { ...entry, actor: actor.uuid, left: leftIn(conflict.uuid, sheetOf(actor)) }];
    }),
  );

/**
 * @param {Actor.Implementation} conflict
 * @param {string} key A participant's.
 */
export function isOut(conflict, key) {
  const { participants, derived } = conflictOf(conflict);
  // The GM's own ruling shows at once, without waiting for the bridge.
  return Boolean(participants[key].withdrawn) || derived.out.includes(key);
}

/**
 * The participants of a conflict that still exist and that this user may see. One who has since joined
 * another conflict has no Reserve in this one.
 * @param {Actor.Implementation} conflict
 */
export const participantsOf = (conflict) =>
  Object.entries(conflictOf(conflict).participants).flatMap(([key, entry]) => {
    const actor = find(entry.actor)?.actor;
    if (!actor || !isShown(actor)) return [];
    const hasReserve = Boolean(entry.ready) && sheetOf(actor).conflict === conflict.uuid;
    return { ...entry, key, actor, hasReserve, out: isOut(conflict, key) };
  });

/**
 * New participants, one for each of the selected tokens.
 * @param {string[]} [present] The UUIDs of those who already take part.
 */
export function enlistSelected(present = []) {
  const actors = selected(MOONLIGHT);
  for (const { name } of new Set(actors.filter((actor, n) => actors.indexOf(actor) < n)))
    warn(t("ml.conflict.one_sheet", { name }));
  return Object.fromEntries(
    [...new Set(actors)]
      .filter(({ uuid }) => !present.includes(uuid))
      .map((actor) => [
        foundry.utils.randomID(),
        {
          actor: actor.uuid,
          name: shownName(actor),
          side: STARTING_SIDES[actor.hasPlayerOwner ? "player" : "npc"],
        },
      ]),
  );
}

/**
 * The label of the empty choice in a participant's list of skills. It names the skill that is rolled then.
 * @param {Actor.Implementation} conflict
 */
export const usualSkillIn = (conflict, substitute = "") =>
  t("ml.by_default", {
    skill: ownLabel(substitute || rowsOf("conflicts")[conflictOf(conflict).kind]?.secondary || ""),
  });

/**
 * Whether they have had no Reserve yet, or have lost theirs by joining another conflict.
 * @param {Participant} participant
 */
export const needsReserve = ({ ready, hasReserve, out }) => !ready || (!hasReserve && !out);
