// Applying an outcome: actors, then the card and icons, then the head, then the acknowledgement.
// Every step is safe to repeat, so any GM tab can take it up after a crash.

import { Refusal, tell } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { warn } from "../core/notify.mjs";
import { find, fingerprint, isStale, snapshots } from "../documents/snapshots.mjs";
import { postCard } from "./chat-messages.mjs";
import { updateKeepingEdits } from "./concurrent-edits.mjs";
import { dropReceipt, keepReceipt, lastOutcome, noteOutcome } from "./last-outcome.mjs";
import { link } from "./link.mjs";
import { changesFor, showIcons } from "./writes.mjs";

/** @typedef {Wire.Acknowledge["results"]} Results */

const MOST_REPLANS = 5;

export const head = () => game.settings.get(MOD, "head") || null;

/**
 * It includes the UUID, because an unlinked token shows its base actor's flags through its own. It is
 * the actor's and not the patch's, since a card may know one actor by two UUIDs.
 * @param {Wire.Outcome} outcome
 * @param {Actor.Implementation} actor
 */
const stamp = (outcome, { uuid }) => `${outcome.id} ${uuid}`;

/**
 * @param {Wire.Outcome} outcome
 * @param {Wire.Patch} patch
 * @returns {"applied" | "gone" | "due" | "edited"}
 */
function standing(outcome, patch) {
  const actor = find(patch.uuid)?.actor;
  if (!actor) return "gone";
  if (actor.getFlag(MOD, "stamp") === stamp(outcome, actor)) return "applied";
  return fingerprint(actor) === patch.fingerprint ? "due" : "edited";
}

/**
 * @param {Wire.Outcome} outcome
 * @param {Wire.Patch} patch
 */
async function write(outcome, patch) {
  const actor = standing(outcome, patch) === "due" && find(patch.uuid)?.actor;
  if (!actor) return;
  // The patch holds only the figures that it changes, so stale ones stay stale.
  const changes = changesFor(actor, patch, { seal: !isStale(actor) });
  changes[`flags.${MOD}.stamp`] = stamp(outcome, actor);
  const paths = [...(patch.set ?? []).map(({ path }) => path), ...(patch.unset ?? [])];
  await updateKeepingEdits(
    actor,
    changes,
    paths.filter(([first]) => first !== "derived"),
  );
}

/**
 * One actor at a time, so that one who can no longer pay, say, does not hold up the others.
 * @param {Wire.Outcome} outcome
 * @param {string} uuid
 * @returns {Promise<Wire.Outcome | null>} Null if the bridge refuses. The card then still owes that actor.
 */
async function replan(outcome, uuid) {
  try {
    const reply = await link.ask({
      type: "replan",
      outcome: outcome.id,
      snapshots: snapshots([uuid], game.user),
    });
    return reply.type === "resolved" ? reply.outcome : null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn(tell(error.phrase));
    return null;
  }
}

/**
 * Foundry does not reject an invalid or vetoed update; only reading back shows it.
 * @param {Wire.Outcome} outcome
 * @returns {Results}
 */
function resultsOf(outcome) {
  const results = outcome.patches.map((patch) => {
    const found = standing(outcome, patch);
    return [patch.uuid, found === "applied" || found === "gone" ? found : "refused"];
  });
  return Object.fromEntries(results);
}

/**
 * @param {Wire.Outcome} outcome
 * @param {string | null} click
 * @returns {Promise<Wire.Outcome>} As it was last planned.
 */
async function writeActors(outcome, click) {
  let due = outcome.patches.map((patch) => patch.uuid);
  for (let replans = 0; due.length > 0; replans++) {
    const patches = outcome.patches.filter((patch) => due.includes(patch.uuid));
    await link.leased(() =>
      Promise.all([noteOutcome(outcome, click), ...patches.map((patch) => write(outcome, patch))]),
    );
    if (replans === MOST_REPLANS) break;
    due = [];
    for (const { uuid } of patches.filter((patch) => standing(outcome, patch) === "edited")) {
      const replanned = await replan(outcome, uuid);
      if (replanned) due.push(uuid);
      outcome = replanned ?? outcome;
    }
  }
  return outcome;
}

/**
 * @param {Wire.Outcome} outcome
 * @param {Results} results
 */
function show(outcome, results) {
  const failed = Object.entries(results).filter(([, result]) => result !== "applied");
  const missed = Object.fromEntries([...outcome.gone.map((uuid) => [uuid, "gone"]), ...failed]);
  const actors = outcome.patches.flatMap((patch) => find(patch.uuid)?.actor ?? []);
  const cards = [outcome.card, ...(outcome.others ?? [])].map((card) => ({
    ...card,
    outcome: outcome.id,
    missed,
  }));
  return Promise.all([...cards.map(postCard), ...actors.map(showIcons)]);
}

/** @param {Wire.Outcome} outcome */
const moveHead = (outcome) => link.leased(() => game.settings.set(MOD, "head", outcome.id));

/**
 * @param {Wire.Outcome} resolved
 * @param {string | null} click The id of the intent that it answers.
 * @returns {Promise<Refusal | null>} Why the journal could not close it. It has been applied all the same.
 */
export async function apply(resolved, click) {
  const outcome = await writeActors(resolved, click);
  const results = resultsOf(outcome);
  await link.leased(() => Promise.all([noteOutcome(outcome, click), show(outcome, results)]));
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
 * Complete an outcome that this bridge does not know, and so cannot plan again for an edited actor.
 * @param {Wire.Outcome} outcome
 */
async function finishWithoutBridge(outcome) {
  if (outcome.parent === head()) {
    await link.leased(() => Promise.all(outcome.patches.map((patch) => write(outcome, patch))));
    await link.leased(() => show(outcome, resultsOf(outcome)));
    await moveHead(outcome);
  }
  await link.leased(() => keepReceipt({ outcome: outcome.id, results: resultsOf(outcome) }));
}

/**
 * Close what was left open when the world last changed bridges, or its bridge lost its journal.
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

/** Apply whatever an earlier relay, or this one before its link broke, left unacknowledged. */
export async function catchUp() {
  let left = await resume();
  if (await settleChangeOfBridge(left?.outcome.id)) left = await resume();
  const refusal = left && (await apply(left.outcome, left.id ?? null));
  if (refusal) throw refusal;
}
