// Eclipse Phase's conditions, and their status icons in Foundry.

import { OF_THE_EGO, STATUSES } from "../../../../game-data/eclipse-phase.mjs";
import { addStatus, deletion } from "../../../core/compat.mjs";
import { iconPath } from "../../../core/ids.mjs";
import { statusId } from "../../../documents/statuses.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { CHARACTER, NPC } from "../ids.mjs";
import { BLANKS } from "./blanks.mjs";
import { activeMorph, stored } from "./character.mjs";

/**
 * Whether a status is a stored condition, which can be set by hand. The others, such as dead, are derived.
 * @param {string} status
 */
export const isCondition = (status) => FIELDS.Condition.kind.choices.includes(status);

/** Hides Foundry's own statuses that look like ours, since they would show an icon and change no rule. */
export function hideLookalikeStatuses() {
  for (const status of CONFIG.statusEffects) {
    if (["unconscious", "prone", "stun", "bleeding", "burning", "shock"].includes(status.id))
      status.hud = false;
  }
}

export function registerStatuses() {
  for (const status of STATUSES) {
    const name = `EPBRIDGE.status.${status}`;
    addStatus({
      id: statusId(status),
      name,
      img: iconPath(status),
      hud: isCondition(status) && { actorTypes: [CHARACTER, NPC] },
    });
  }
}

/**
 * The keys and entries of the conditions that hold in the current body.
 * @param {Actor.Implementation} actor
 */
export function conditionsOf(actor) {
  const morph = activeMorph(actor)?.id;
  const { conditions, derived } = stored(actor);
  return Object.entries(conditions).filter(
    ([key, entry]) => (!entry.morph || entry.morph === morph) && !derived.lapsed.includes(key),
  );
}

/**
 * Give a condition by hand, or end it whatever caused it.
 * @param {Actor.Implementation} actor
 * @param {string} kind
 * @param {boolean} active
 */
export async function setCondition(actor, kind, active) {
  const keys = conditionsOf(actor).flatMap(([key, entry]) => (entry.kind === kind ? [key] : []));
  if (active === keys.length > 0) return;
  const morph = OF_THE_EGO.includes(kind) ? null : (activeMorph(actor)?.id ?? null);
  /** @type {Record<string, unknown>} */
  const changes = active
    ? { [`system.conditions.${foundry.utils.randomID()}`]: { ...BLANKS.conditions, kind, morph } }
    : Object.assign({}, ...keys.map((key) => deletion(["system", "conditions", key])));
  await actor.update(changes);
}
