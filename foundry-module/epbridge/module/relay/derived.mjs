// Asks the bridge for an actor's derived stats after each hand edit, then stores them and updates its status
// icons. The bridge's answer also ends any effect that the edit has interrupted, and migrates the sheet.

import { Refusal, t, tell } from "../core/i18n.mjs";
import { lookUp, placedTokens } from "../core/lookup.mjs";
import { warn } from "../core/notify.mjs";
import { isPlayable } from "../core/registry.mjs";
import { rulesChanged, worldSettings } from "../core/settings.mjs";
import { find, fingerprint, isStale, snapshot } from "../documents/snapshots.mjs";
import { wrongIcons } from "../documents/statuses.mjs";
import { isNewer } from "../documents/versions.mjs";
import { link } from "./link.mjs";
import { enqueue } from "./queue.mjs";
import { migrateCopiesFirst } from "./unlinked-copies.mjs";
import { storeUpgrade } from "./upgrades.mjs";
import { attempt, changesFor, showIcons } from "./writes.mjs";

// How many actors are refreshed in one job. It is small, so that a click never waits behind a whole world.
const BATCH = 20;

/** @type {Set<string>} */
const pending = new Set();
let queued = false;

/**
 * An actor of the world, or one of an unlocked compendium, whose sheet can be edited though it cannot be played.
 * @type {typeof find}
 */
function findEditable(uuid) {
  const packed = uuid.startsWith("Compendium.") && lookUp(uuid);
  return isPlayable(packed) && !packed.compendium?.locked ? { actor: packed, token: null } : find(uuid);
}

/**
 * Queues a check that an actor's derived stats and icons are still right.
 * @param {unknown} actor
 */
export function scheduleRefresh(actor) {
  if (!link.holdsLease || !isPlayable(actor)) return;
  pending.add(actor.uuid);
  // Edits to a base actor show through its unlinked tokens, with no hook of their own.
  for (const token of actor.isToken ? [] : placedTokens(actor)) {
    if (token.actor?.isToken) pending.add(token.actor.uuid);
  }
  schedule();
}

function schedule() {
  if (queued || pending.size === 0) return;
  queued = true;
  enqueue(async () => {
    // Base actors get batches of their own, first: most of their unlinked tokens then inherit the right
    // stats.
    const bases = [...pending].filter((uuid) => uuid.startsWith("Actor."));
    const batch = (bases.length > 0 ? bases : [...pending]).slice(0, BATCH);
    for (const uuid of batch) pending.delete(uuid);
    try {
      await refresh(
        batch.flatMap((uuid) => findEditable(uuid)?.actor ?? []).filter((actor) => !isNewer(actor)),
      );
    } finally {
      queued = false;
      schedule();
    }
  });
}

/** @param {Actor.Implementation[]} actors */
async function refresh(actors) {
  // An actor may have been imported from an older world since this tab became the relay.
  for (const actor of actors) await storeUpgrade(actor);
  const patches = (await Promise.all(actors.filter(isStale).map(derive))).flat();
  for (const patch of patches) await migrateCopiesFirst(patch, derive);
  if (patches.length > 0) await link.leased(() => Promise.all(patches.map(store)));
  const mismatched = actors.filter((actor) => !isStale(actor) && wrongIcons(actor).length > 0);
  if (mismatched.length > 0) await link.leased(() => Promise.all(mismatched.map(showIcons)));
}

/**
 * Asks the bridge for one actor's derived stats. Each has its own request, so that a sheet that the bridge
 * refuses does not hold back the others.
 * @param {Actor.Implementation} actor
 * @returns {Promise<Wire.Patch[]>}
 */
async function derive(actor) {
  const seen = snapshot(actor.uuid, game.user, false, findEditable(actor.uuid));
  try {
    const reply =
      seen && (await link.ask({ type: "derive", actors: [seen], table: worldSettings(), migrate: true }));
    return reply?.type === "figures" ? reply.patches : [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn(t("sheet.underived", { name: actor.name, cause: tell(error.phrase) }));
    return [];
  }
}

/** @param {Wire.Patch} patch */
async function store(patch) {
  const actor = findEditable(patch.uuid)?.actor;
  // If the actor was edited meanwhile, that edit has queued a refresh of its own.
  if (!actor || fingerprint(actor) !== patch.fingerprint) return;
  await attempt(actor.update(changesFor(actor, patch, { seal: true })));
}

export function refreshEveryone() {
  for (const actor of game.actors) scheduleRefresh(actor);
}

export function watchEdits() {
  Hooks.on("createActor", scheduleRefresh);
  Hooks.on("updateActor", scheduleRefresh);
  Hooks.on("createItem", (item) => scheduleRefresh(item.parent));
  Hooks.on("updateItem", (item) => scheduleRefresh(item.parent));
  Hooks.on("deleteItem", (item) => scheduleRefresh(item.parent));
  Hooks.on("deleteActiveEffect", (effect) => scheduleRefresh(effect.parent));
  Hooks.on("createToken", (token) => scheduleRefresh(token.actor));
  Hooks.on("updateToken", (token, changed) => {
    if (["actorId", "actorLink", "delta"].some((key) => key in changed)) scheduleRefresh(token.actor);
  });
  rulesChanged.listen(refreshEveryone);
}
