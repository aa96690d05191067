// Applying an outcome: actors, then the card and icons, then the head, then the acknowledgement.
// Every step is safe to repeat, so any GM tab can take it up after a crash.

import { find, fingerprint, isStale, snapshots } from "../documents/snapshots.mjs";
import { MOD } from "../ids.mjs";
import { link } from "./link.mjs";
import { postCard } from "./post.mjs";
import { attempt, changesFor, showIcons } from "./writes.mjs";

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
  await attempt(actor.update(changes));
}

/**
 * @param {Wire.Outcome} outcome
 * @returns {Promise<Wire.Acknowledge["results"]>}
 */
async function writeActors(outcome) {
  for (let replans = 0; outcome.patches.length > 0; replans++) {
    await link.leased(() => Promise.all(outcome.patches.map((patch) => write(outcome, patch))));
    const edited = outcome.patches.filter((patch) => standing(outcome, patch) === "edited");
    if (edited.length === 0 || replans === MOST_REPLANS) break;
    const uuids = edited.map((patch) => patch.uuid);
    const reply = await link.ask({
      type: "replan",
      outcome: outcome.id,
      snapshots: snapshots(uuids, game.user),
    });
    if (reply.type === "resolved") outcome = reply.outcome;
  }
  // Foundry does not reject an invalid or vetoed update; only reading back shows it.
  const results = outcome.patches.map((patch) => {
    const found = standing(outcome, patch);
    return [patch.uuid, found === "applied" || found === "gone" ? found : "refused"];
  });
  return Object.fromEntries(results);
}

/** @param {Wire.Outcome} outcome */
export async function apply(outcome) {
  const results = await writeActors(outcome);
  const failed = Object.entries(results).filter(([, result]) => result !== "applied");
  const missed = Object.fromEntries([...outcome.gone.map((uuid) => [uuid, "gone"]), ...failed]);
  const actors = outcome.patches.flatMap((patch) => find(patch.uuid)?.actor ?? []);
  const card = { ...outcome.card, outcome: outcome.id, missed };
  await link.leased(() => Promise.all([postCard(card), ...actors.map(showIcons)]));
  await link.leased(() => game.settings.set(MOD, "head", outcome.id));
  await link.ask({ type: "acknowledge", outcome: outcome.id, results });
}

/** Apply whatever an earlier relay, or this one before its link broke, left unacknowledged. */
export async function catchUp() {
  const reply = await link.ask({ type: "resume", head: head() });
  if (reply.type === "resolved") await apply(reply.outcome);
}
