// Applies an outcome, the bridge's answer to one click. In order: updates the actors, posts the card and
// icons, moves the world's head (the id of its last outcome), then acknowledges to the bridge. Every step is
// safe to repeat, so any GM tab can resume after a crash.

import { Refusal, tell } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { warn } from "../core/notify.mjs";
import { find, snapshots } from "../documents/snapshots.mjs";
import { postCard } from "./chat-messages.mjs";
import { dropReceipt, keepReceipt, lastOutcome, noteOutcome } from "./last-outcome.mjs";
import { link } from "./link.mjs";
import { watchItemNotes } from "./orphaned-notes.mjs";
import { beginPatches, finishPatches, patchState } from "./patches.mjs";
import { showIcons } from "./writes.mjs";

/** @typedef {Wire.Acknowledge["results"]} Results */

const MOST_REPLANS = 5;

export const head = () => game.settings.get(MOD, "head") || null;

/**
 * Asks the bridge for a new patch for an actor that was edited meanwhile. It asks for one actor at a time, so
 * that one who can no longer pay a cost, say, does not hold up the others.
 * @param {Wire.Outcome} outcome
 * @param {string} uuid
 * @returns {Promise<Wire.Outcome | null>} Null if the bridge refuses. The card then offers to try that
 *   actor again.
 */
async function replan(outcome, uuid) {
  try {
    const reply = await link.ask({
      type: "replan",
      outcome: outcome.id,
      snapshots: snapshots([uuid], game.user, true),
    });
    return reply.type === "resolved" ? reply.outcome : null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn(tell(error.phrase));
    return null;
  }
}

/**
 * What became of each patch, found by reading the actors back. Foundry does not throw when an update is
 * invalid or another module cancels it.
 * @param {Wire.Outcome} outcome
 * @returns {Results}
 */
function resultsOf(outcome) {
  const results = outcome.patches.map((patch) => {
    const found = patchState(outcome, patch);
    return [patch.uuid, found === "applied" || found === "gone" ? found : "refused"];
  });
  return Object.fromEntries(results);
}

/**
 * Writes every patch, asking for a new one wherever the actor has been edited.
 * @param {Wire.Outcome} outcome
 * @param {string | null} click
 * @returns {Promise<Wire.Outcome>} As it was last planned.
 */
async function writeActors(outcome, click) {
  let due = outcome.patches.map((patch) => patch.uuid);
  for (let replans = 0; due.length > 0; replans++) {
    const patches = outcome.patches.filter((patch) => due.includes(patch.uuid));
    await beginPatches(outcome, patches, () => noteOutcome(outcome, click));
    if (replans === MOST_REPLANS) break;
    due = [];
    for (const { uuid } of patches.filter((patch) => patchState(outcome, patch) === "edited")) {
      const replanned = await replan(outcome, uuid);
      if (replanned) due.push(uuid);
      outcome = replanned ?? outcome;
    }
  }
  await finishPatches(outcome);
  return outcome;
}

/**
 * Posts the outcome's cards, and updates the actors' status icons.
 * @param {Wire.Outcome} outcome
 * @param {Results} results
 */
function show(outcome, results) {
  const failed = Object.entries(results).filter(([, result]) => result !== "applied");
  const missed = Object.fromEntries([...outcome.gone.map((uuid) => [uuid, "gone"]), ...failed]);
  const actors = outcome.patches.flatMap((patch) => find(patch.uuid)?.actor ?? []);
  const all = [outcome.card, ...(outcome.others ?? [])];
  // An actor who was missed is noted on each card that has a row for it, or else on the one that was clicked.
  const notedOn = (/** @type {string} */ uuid) => {
    const naming = all.filter(({ report }) => report.parts.some(({ who }) => who.uuid === uuid));
    return naming.length > 0 ? naming : [outcome.card];
  };
  const cards = all.map((card) => ({
    ...card,
    outcome: outcome.id,
    missed: Object.fromEntries(Object.entries(missed).filter(([uuid]) => notedOn(uuid).includes(card))),
  }));
  return Promise.all([...cards.map(postCard), ...actors.map(showIcons)]);
}

/** @param {Wire.Outcome} outcome */
const moveHead = (outcome) => link.leased(() => game.settings.set(MOD, "head", outcome.id));

/**
 * Applies an outcome to the world, and tells the bridge.
 * @param {Wire.Outcome} resolved
 * @param {string | null} click The id of the intent that it answers.
 * @returns {Promise<Refusal | null>} Why the journal could not record it as finished. It has been applied
 *   all the same.
 */
export async function apply(resolved, click) {
  const keepItemNotes = watchItemNotes(resolved);
  const outcome = await writeActors(resolved, click);
  const results = resultsOf(outcome);
  await link.leased(() =>
    Promise.all([noteOutcome(outcome, click), show(outcome, results), keepItemNotes()]),
  );
  await moveHead(outcome);
  try {
    await link.ask({ type: "acknowledge", outcome: outcome.id, results });
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/**
 * Finishes an outcome that this bridge does not know. No new patch can be asked for, so an actor that has
 * been edited is left out.
 * @param {Wire.Outcome} outcome
 */
async function finishWithoutBridge(outcome) {
  if (outcome.parent === head()) {
    await beginPatches(outcome, outcome.patches);
    await finishPatches(outcome);
    await link.leased(() => show(outcome, resultsOf(outcome)));
    await moveHead(outcome);
  }
  await link.leased(() => keepReceipt({ outcome: outcome.id, results: resultsOf(outcome) }));
}

/**
 * Finishes what was left half done when the world last changed bridges, or its bridge lost its journal.
 * @param {string | undefined} resumed The outcome that this bridge is still waiting to hear about.
 * @returns {Promise<boolean>} Whether there was anything.
 */
async function settleChangeOfBridge(resumed) {
  const { outcome, bridge } = lastOutcome();
  const isForeign =
    outcome && outcome.id !== resumed && (bridge !== link.bridge || outcome.parent === head());
  if (isForeign) await finishWithoutBridge(outcome);
  const receipt = lastOutcome().receipts[link.bridge];
  if (receipt) {
    await link.ask({ type: "acknowledge", ...receipt });
    await link.leased(dropReceipt);
  }
  return Boolean(isForeign || receipt);
}

async function resume() {
  const reply = await link.ask({ type: "resume", head: head() });
  return reply.type === "resolved" ? reply : null;
}

/** Applies any outcome that an earlier relay, or this one before its link broke, left unacknowledged. */
export async function catchUp() {
  let left = await resume();
  if (await settleChangeOfBridge(left?.outcome.id)) left = await resume();
  const refusal = left && (await apply(left.outcome, left.id ?? null));
  if (refusal) throw refusal;
}
