// The status icons on tokens, which follow the statuses that the bridge derives.

import { MOD } from "../core/ids.mjs";
import { actorTypeOf } from "../core/registry.mjs";
import { storedSystem } from "./stored.mjs";

/** @param {string} status */
export const statusId = (status) => `${MOD}_${status}`;

/**
 * The toggles that would make a token's icons match its stored statuses.
 * @param {Actor.Implementation} actor
 */
export function wrongIcons(actor) {
  const due = storedSystem(actor).derived.statuses;
  const { statuses = [], overlays = [] } = actorTypeOf(actor) ?? {};
  return statuses
    .map((status) => ({
      id: statusId(status),
      active: due.includes(status),
      overlay: overlays.includes(status),
    }))
    .filter(({ id, active }) => actor.statuses.has(id) !== active);
}

/**
 * Whether its token's icons show that an actor is out of the fight.
 * @param {Actor.Implementation | null} actor
 */
export const hasFallen = (actor) =>
  (actorTypeOf(actor)?.fallen ?? []).some((status) => actor?.statuses.has(statusId(status)));
