// Clears the Reserves that no longer belong to a conflict: it has been deleted, the character has been
// removed from it, or the character is a copy of one of its participants.

import { deletion } from "../../../core/compat.mjs";
import { formerUuids, lookUp } from "../../../core/lookup.mjs";
import { isNewer } from "../../../documents/versions.mjs";
import { attempt } from "../../../relay/writes.mjs";
import { CONFLICT, MOONLIGHT, conflictOf, everyCharacter, isA, sheetOf } from "../actors.mjs";
import { NO_RESERVE } from "./reserves.mjs";

const FIELDS = ["conflict", "reserve", "reserves", "losses"];

/**
 * @param {Actor.Implementation} actor
 * @param {Actor.Implementation | null} conflict
 */
function takesPart(actor, conflict) {
  if (!conflict || !isA(conflict, CONFLICT)) return false;
  const uuids = [actor.uuid, ...formerUuids(actor)];
  return (
    isNewer(conflict) ||
    Object.values(conflictOf(conflict).participants).some((each) => uuids.includes(each.actor))
  );
}

/** @param {Actor.Implementation | null} actor */
async function clearStaleReserves(actor) {
  if (!game.user.isActiveGM || !actor || !isA(actor, MOONLIGHT) || isNewer(actor)) return;
  const { conflict, reserve, reserves, losses } = sheetOf(actor);
  const orphans = Object.entries({ reserves, losses }).flatMap(([list, entries]) =>
    Object.keys(entries)
      .filter((key) => !lookUp(entries[key].conflict))
      .map((key) => deletion(["system", list, key])),
  );
  const changes = Object.assign({}, ...orphans);
  if ((conflict || reserve.max || reserve.value) && !takesPart(actor, lookUp(conflict)))
    Object.assign(changes, NO_RESERVE);
  if (!foundry.utils.isEmpty(changes)) await attempt(actor.update(changes));
}

/** The sidebar's actors go first, since their unlinked tokens inherit from them. */
async function clearEveryone() {
  for (const actor of game.user.isActiveGM ? everyCharacter() : []) await clearStaleReserves(actor);
}

export function watchStaleReserves() {
  Hooks.once("ready", clearEveryone);
  Hooks.on("deleteActor", (actor) => void (isA(actor, CONFLICT) && clearEveryone()));
  Hooks.on("createActor", (actor) => void clearStaleReserves(actor));
  Hooks.on("createToken", ({ actor }) => void clearStaleReserves(actor));
  // Undoing or restoring a card of a deleted conflict would bring its Reserves back.
  Hooks.on("updateActor", (actor, changed) => {
    if (Object.keys(changed.system ?? {}).some((field) => FIELDS.includes(field))) clearStaleReserves(actor);
  });
}
