// Runs the actions that the tracker asks for between turns: damage over time, ageing conditions, initiative.
// Each stays stored on the combat until it is done, so that another GM's tab can finish them.

import { ALREADY_DONE } from "../../../../game-data/eclipse-phase.mjs";
import { Refusal, say } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { link } from "../../../relay/link.mjs";
import { catchUp } from "../../../relay/outcomes.mjs";
import { submit } from "../../../relay/submit.mjs";
import { quietly } from "./announce.mjs";
import { progressOf, uuidOf } from "./progress.mjs";

// Refusals that count as success. `id_reused` means that the bridge has already played this very action.
const HARMLESS = [...ALREADY_DONE, "id_reused"].map((code) => `refusal.${code}`);

/** @param {Combat.Implementation} combat */
export const nextAutomaticAction = (combat) => progressOf(combat).chores?.at(0);

/** @param {Combat.Implementation} combat */
export const hasAutomaticActions = (combat) => nextAutomaticAction(combat) !== undefined;

/**
 * @param {Combat.Implementation} combat
 * @param {Wire.AutomaticAction} automatic
 */
async function runAutomaticAction(combat, { id, action, actors, secret }) {
  // Someone who has left the fight must not hold up the others.
  const present = actors.filter((uuid) => combat.combatants.some((each) => uuidOf(each) === uuid));
  if (present.length === 0) return;
  /** @type {Wire.Act} */
  const intent = { type: "act", action, actors: present, mode: secret ? "secret" : "public" };
  try {
    await catchUp();
    await submit({ id, issued: game.time.serverTime, intent }, game.user);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!HARMLESS.includes(error.phrase.key))
      throw new Refusal(say("tracker.unfinished", { cause: error.phrase }));
  }
}

/**
 * Runs them in order. Each is removed from the combat before the next starts, since another bridge would not
 * know that it was done. The last one is removed when the caller stores the fight's new state.
 * @param {Combat.Implementation} combat
 * @throws {Refusal} If one cannot be done now. It then stays stored, with those after it.
 */
export async function runAutomaticActions(combat) {
  const due = progressOf(combat).chores ?? [];
  for (const [index, automatic] of due.entries()) {
    if (index > 0 && game.combats.has(String(combat.id))) {
      const progress = JSON.stringify({ ...progressOf(combat), chores: due.slice(index) });
      await link.leased(() => combat.update({ flags: { [MOD]: { progress } } }, quietly()));
    }
    await runAutomaticAction(combat, automatic);
  }
}
