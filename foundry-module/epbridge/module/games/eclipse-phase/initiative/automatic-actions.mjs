// What a fight owes between two actions: damage over time, ageing conditions and initiative.
// Each action stays stored on the combat until it is done, so whoever relays next finishes the rest.

import { Refusal, say } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { link } from "../../../relay/link.mjs";
import { catchUp } from "../../../relay/outcomes.mjs";
import { submit } from "../../../relay/submit.mjs";
import { quietly } from "./announce.mjs";
import { progressOf, uuidOf } from "./progress.mjs";

// An automatic action may find that somebody has done it already, or that there is nothing to do.
const HARMLESS = ["refusal.nothing_to_tick", "refusal.already_rolled", "refusal.id_reused"];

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
 * Each is struck off before the next, since another bridge would not know that it was done. The last one
 * goes when the caller stores the fight's new state.
 * @param {Combat.Implementation} combat
 * @throws {Refusal} If one cannot be done now. It is then still owed, with those after it.
 */
export async function runAutomaticActions(combat) {
  const chores = progressOf(combat).chores ?? [];
  for (const [index, automatic] of chores.entries()) {
    if (index > 0 && game.combats.has(String(combat.id))) {
      const progress = JSON.stringify({ ...progressOf(combat), chores: chores.slice(index) });
      await link.leased(() => combat.update({ flags: { [MOD]: { progress } } }, quietly()));
    }
    await runAutomaticAction(combat, automatic);
  }
}
