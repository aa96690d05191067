// Runs the relay: the one GM tab that holds the bridge's lease, and submits everyone's clicks one at a time.

import { Refusal } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { TRACKERS } from "../core/registry.mjs";
import { pairingChanged } from "../core/settings.mjs";
import { broadcast, onMessage } from "../net/channel.mjs";
import { refreshEveryone, watchEdits } from "./derived.mjs";
import { earlierWrites, announceWritesDone, standDown, tab, watchWriters } from "./handover.mjs";
import { wasResolved } from "./last-outcome.mjs";
import { link } from "./link.mjs";
import { catchUp } from "./outcomes.mjs";
import { enqueue, inTurn } from "./queue.mjs";
import { requestPreview, submit } from "./submit.mjs";
import { storeUpgrades } from "./upgrades.mjs";
import { UserQueue } from "./user-queue.mjs";

/** @import { Messages } from "../net/channel.mjs" */
/** @import { Answer } from "./user-queue.mjs" */

const ID = /^[A-Za-z0-9]{1,32}$/;

/** Whether this user's tab can be the relay, which must be able to write world settings. */
export const mayRelay = () => game.user.isGM && game.user.can("SETTINGS_MODIFY");

/**
 * Carries out one click.
 * @param {Messages["intent"]} message
 * @param {User.Implementation} user
 */
async function handle({ id, issued, intent }, user) {
  // Prefix the id with its sender's. Every user hears every id, and an automatic action's can be guessed, so
  // another user could otherwise use it first.
  const own = `${user.id}-${id}`;
  await catchUp();
  if (intent?.type === "step") {
    for (const tracker of TRACKERS) await tracker.takeStep(own, intent, user);
  } else {
    // A click that is sent again must not be refused for what it has itself changed.
    if (!wasResolved(own)) for (const tracker of TRACKERS) await tracker.admit(intent, user);
    broadcast("started", { id, user: user.id });
    await submit({ id: own, issued, intent }, user);
  }
  return {};
}

/**
 * Answers one kind of message while this tab is the relay, with a queue for each user.
 * @template {"intent" | "preview"} Kind
 * @param {Kind} kind
 * @param {(message: Messages[Kind], user: User.Implementation) => Promise<Answer>} work
 */
function serve(kind, work) {
  /** @type {Map<string | null, UserQueue>} */
  const queues = new Map();
  onMessage(kind, async (message, user) => {
    const { id } = message;
    if (!link.holdsLease || typeof id !== "string" || !ID.test(id)) return;
    const queue = queues.get(user.id) ?? new UserQueue();
    queues.set(user.id, queue);
    const answer = await queue.serve(id, () => work(message, user));
    if (answer) broadcast("answered", { id, user: user.id, ...answer });
  });
}

/** What a tab does on becoming the relay. */
function takeOver() {
  link.writeAfter(earlierWrites());
  enqueue(async () => {
    if (!game.settings.get(MOD, "bridge"))
      await link.leased(() => game.settings.set(MOD, "bridge", link.bridge));
    await storeUpgrades();
    await catchUp().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  });
  refreshEveryone();
  for (const tracker of TRACKERS) tracker.refresh();
}

/** Takes over or stands down as the lease comes and goes, and sends the beacons. */
function followLink() {
  let relaying = false;
  const signal = () => relaying && broadcast("beacon", { tab, up: true });
  link.changed.listen(() => {
    if (relaying) {
      broadcast("beacon", { tab, up: false });
      standDown(() => relaying);
    }
    relaying = link.holdsLease;
    if (relaying) takeOver();
  });
  link.beat.listen(signal);
  onMessage("roll_call", signal);
  window.addEventListener("pagehide", () => {
    if (relaying) broadcast("beacon", { tab, up: false });
    announceWritesDone();
  });
}

/** Reconnects when the pairing settings change. */
function followSettings() {
  const pairing = () =>
    ["code", "address"].map((key) => game.settings.get(MOD, /** @type {"code"} */ (key))).join();
  let used = pairing();
  pairingChanged.listen(() => {
    const connected = link.holdsLease || link.state === "standby";
    // No need to reconnect if the world has only just stored the id of the bridge that this tab is using.
    if (connected && used === pairing() && game.settings.get(MOD, "bridge") === link.bridge) return;
    used = pairing();
    link.restart();
  });
}

export function startRelay() {
  if (!mayRelay()) return;
  serve("intent", (message, user) => inTurn(() => handle(message, user)));
  // A preview writes nothing, so it need not wait its turn.
  serve("preview", requestPreview);
  watchWriters();
  followLink();
  followSettings();
  watchEdits();
  for (const tracker of TRACKERS) tracker.watch();
  game.socket.on("disconnect", () => link.restart());
  link.restart();
}
