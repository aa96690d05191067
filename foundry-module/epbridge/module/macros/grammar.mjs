// What the games' words for `/ep` have in common.

import { currentMode } from "../core/compat.mjs";
import { t } from "../core/i18n.mjs";
import { referenceTo } from "../core/lookup.mjs";
import { find } from "../documents/snapshots.mjs";
import { act } from "../net/requests.mjs";
import { asCandidates } from "../ui/forms/members.mjs";
import { readNumber, withinBounds } from "../ui/forms/numbers.mjs";

/**
 * @typedef {object} Command A line that has been read, and can be carried out.
 * @property {string} label What it does, in this user's language.
 * @property {string} icon
 * @property {(actor: any) => boolean} [actsOn] Whom it can be run on, if not on its game's characters.
 * @property {(actors: Actor.Implementation[], dialog: boolean) => unknown} run
 * @property {"call" | "apply"} [sending] How the GM sends it to the party: as a test that waits for each player,
 *   or on all of them at once.
 * @property {(party: Actor.Implementation[], dialog: boolean) => unknown} [send] Makes that call, or applies it.
 */

/**
 * @typedef {(text: string) => Command} Reader Reads what follows a verb, or throws a `Refusal` that says what is
 *   wrong.
 */

/**
 * @typedef {object} Vocabulary One game's words.
 * @property {string} game
 * @property {string} title The game's name.
 * @property {(actor: any) => boolean} isCharacter
 * @property {(text: string, known: Actor.Implementation[], verbs: string[]) => Command} test Reads a test of
 *   a skill of the book's, or of the `known` characters. If it had no verb, its first word may be a slip for one of the `verbs`.
 * @property {[words: string[], read: Reader][]} verbs
 * @property {string} help The key of the sentence that gives examples.
 */

/**
 * Splits a name from the modifiers that follow it, as in "Perception +20 -5", and adds those up.
 * @param {string} text
 * @param {import("../ui/forms/numbers.mjs").Bounds} bounds
 */
export function splitModifier(text, bounds) {
  const [, name, sum] = /** @type {string[]} */ (text.match(/^(.*?)((?:[+-] ?[.,]?\d[\d .,]*)*)$/s));
  const terms = (sum.match(/[+-][^+-]+/g) ?? []).map((term) => readNumber(term, t("reason.modifier")));
  const total = terms.reduce((all, term) => all + term, 0);
  return { name: name.trim(), modifier: withinBounds(total, t("reason.modifier"), bounds) };
}

/**
 * An action by these actors, in the roll mode that this user has chosen.
 * @param {Wire.Act["action"]} action
 * @param {Actor.Implementation[]} actors
 * @returns {Wire.Act}
 */
export const actBy = (action, actors) => ({
  type: "act",
  action,
  actors: actors.map(referenceTo),
  mode: currentMode(),
});

/**
 * A test that waits for each of these actors' players. It is public whatever the GM's roll mode, since no player
 * would see a private one.
 * @param {Wire.RollTest | Wire.StressTest | Wire.GroupTest} action
 * @param {Actor.Implementation[]} actors
 * @returns {Wire.Act}
 */
export const callOn = (action, actors) => ({ ...actBy({ ...action, called: true }, actors), mode: "public" });

/**
 * Sends an action for the party, or opens its dialog, where the GM can leave some of them out.
 * @param {Wire.Act} intent
 * @param {false | typeof import("../ui/forms/action-dialog.mjs").ActionDialog} Dialog
 */
export function sendOrAsk(intent, Dialog) {
  if (!Dialog) return act(intent);
  const members = intent.actors.flatMap((uuid) => {
    const { actor, token } = find(uuid) ?? {};
    return actor ? { uuid, actor, name: (token ?? actor).name } : [];
  });
  return Dialog.open({ ...intent, actors: [], candidates: asCandidates(members, () => true) });
}
