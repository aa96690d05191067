// Applying an outcome: actors, then the card and icons, then the head, then the acknowledgement.
// Every step is safe to repeat, so any GM tab can take it up after a crash.

import { find, fingerprint, isStale, snapshots } from "../documents/snapshots.mjs";
import { MOD } from "../ids.mjs";
import { warn } from "../ui/notify.mjs";
import { Refusal, tell } from "../words.mjs";
import { link } from "./link.mjs";
import { updateSparingEdits } from "./overtaking.mjs";
import { postCard } from "./post.mjs";
import { changesFor, showIcons } from "./writes.mjs";

const MOST_REPLANS = 5;

export const head = () => game.settings.get(MOD, "head") || null;

/**
 * It includes the UUID, because an unlinked token shows its base actor's flags through its own.
 * @param {Wire.Outcome} outcome
 * @param {string} uuid
 */
const stamp = (outcome, uuid) => `${outcome.id} ${uuid}`;

/**
 * @param {Wire.Outcome} outcome
 * @param {Wire.Patch} patch
 * @returns {"applied" | "gone" | "due" | "edited"}
 */
function standing(outcome, patch) {
  const actor = find(patch.uuid)?.actor;
  if (!actor) return "gone";
  if (actor.getFlag(MOD, "stamp") === stamp(outcome, patch.uuid)) return "applied";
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
  changes[`flags.${MOD}.stamp`] = stamp(outcome, patch.uuid);
  const paths = [...(patch.set ?? []).map(({ path }) => path), ...(patch.unset ?? [])];
  await updateSparingEdits(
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
 * @param {Wire.Outcome} outcome
 * @returns {Promise<Wire.Acknowledge["results"]>}
 */
async function writeActors(outcome) {
  let due = outcome.patches.map((patch) => patch.uuid);
  for (let replans = 0; due.length > 0; replans++) {
    const patches = outcome.patches.filter((patch) => due.includes(patch.uuid));
    await link.leased(() => Promise.all(patches.map((patch) => write(outcome, patch))));
    if (replans === MOST_REPLANS) break;
    due = [];
    for (const { uuid } of patches.filter((patch) => standing(outcome, patch) === "edited")) {
      const replanned = await replan(outcome, uuid);
      if (replanned) due.push(uuid);
      outcome = replanned ?? outcome;
    }
  }
  // Foundry does not reject an invalid or vetoed update; only reading back shows it.
  const results = outcome.patches.map((patch) => {
    const found = standing(outcome, patch);
    return [patch.uuid, found === "applied" || found === "gone" ? found : "refused"];
  });
  return Object.fromEntries(results);
}

/**
 * @param {Wire.Outcome} outcome
 * @returns {Promise<Refusal | null>} Why the journal could not close it. It has been applied all the same.
 */
export async function apply(outcome) {
  const results = await writeActors(outcome);
  const failed = Object.entries(results).filter(([, result]) => result !== "applied");
  const missed = Object.fromEntries([...outcome.gone.map((uuid) => [uuid, "gone"]), ...failed]);
  const actors = outcome.patches.flatMap((patch) => find(patch.uuid)?.actor ?? []);
  const card = { ...outcome.card, outcome: outcome.id, missed };
  await link.leased(() => Promise.all([postCard(card), ...actors.map(showIcons)]));
  await link.leased(() => game.settings.set(MOD, "head", outcome.id));
  try {
    await link.ask({ type: "acknowledge", outcome: outcome.id, results });
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Apply whatever an earlier relay, or this one before its link broke, left unacknowledged. */
export async function catchUp() {
  const reply = await link.ask({ type: "resume", head: head() });
  const refusal = reply.type === "resolved" && (await apply(reply.outcome));
  if (refusal) throw refusal;
}
