// The one GM tab that holds the lease carries everyone's intents to the bridge, one at a time.

import { MOD } from "../ids.mjs";
import { pairingChanged, rulesChanged } from "../settings.mjs";
import { broadcast, onMessage } from "../table/channel.mjs";
import { Refusal, say } from "../words.mjs";
import { carry, foresee } from "./carry.mjs";
import { refreshEveryone, watchEdits } from "./figures.mjs";
import { LinkLost, link } from "./link.mjs";
import { catchUp } from "./outcomes.mjs";
import { enqueue } from "./queue.mjs";
import { refreshFights, takeStep, watchFights } from "./tracker.mjs";

/** @import { Messages } from "../table/channel.mjs" */

const tab = foundry.utils.randomID();
/** @type {Set<string>} */
const inQueue = new Set();

/** A relay must be able to move the world's head, which is a setting. */
export const mayRelay = () => game.user.isGM && game.user.can("SETTINGS_MODIFY");

/**
 * @param {Messages["intent"]} message
 * @param {User.Implementation} user
 */
async function handle({ id, issued, intent }, user) {
  if (intent?.type !== "step") return carry({ id, issued, intent }, user);
  await catchUp();
  await takeStep(id, intent, user);
  return {};
}

/**
 * A lost link gets no answer: the sender goes on asking, and the next relay hears it.
 * @param {string} id
 * @param {() => Promise<{report?: Wire.Report}>} work
 */
async function answer(id, work) {
  try {
    broadcast("answered", { id, ...(await work()) });
  } catch (error) {
    if (error instanceof LinkLost) return;
    if (!(error instanceof Refusal)) console.error("EP Bridge:", error);
    const { phrase, remedies } = error instanceof Refusal ? error : new Refusal(say("refusal.foundry"));
    broadcast("answered", { id, refusal: phrase, remedies });
  }
}

function takeOver() {
  enqueue(async () => {
    if (!game.settings.get(MOD, "bridge"))
      await link.leased(() => game.settings.set(MOD, "bridge", link.bridge));
    await catchUp();
  });
  refreshEveryone();
  refreshFights();
}

function followLink() {
  let relaying = false;
  const signal = () => relaying && broadcast("beacon", { tab, up: true });
  link.changed.listen(() => {
    if (relaying) broadcast("beacon", { tab, up: false });
    relaying = link.holdsLease;
    if (relaying) takeOver();
  });
  link.beat.listen(signal);
  onMessage("roll_call", signal);
  window.addEventListener("pagehide", () => relaying && broadcast("beacon", { tab, up: false }));
}

function followSettings() {
  const pairing = () =>
    ["code", "address"].map((key) => game.settings.get(MOD, /** @type {"code"} */ (key))).join();
  let used = pairing();
  pairingChanged.listen(() => {
    const connected = link.holdsLease || link.state === "standby";
    // The world coming to name the very bridge that this tab is using changes nothing.
    if (connected && used === pairing() && game.settings.get(MOD, "bridge") === link.bridge) return;
    used = pairing();
    link.restart();
  });
}

export function startRelay() {
  if (!mayRelay()) return;
  onMessage("intent", (message, user) => {
    if (!link.holdsLease || inQueue.has(message.id)) return;
    inQueue.add(message.id);
    enqueue(() => answer(message.id, () => handle(message, user)).finally(() => inQueue.delete(message.id)));
  });
  // A preview writes nothing, so it need not wait its turn.
  onMessage(
    "preview",
    (message, user) => link.holdsLease && answer(message.id, () => foresee(message, user)),
  );
  followLink();
  followSettings();
  watchEdits();
  watchFights();
  rulesChanged.listen(refreshFights);
  game.socket.on("disconnect", () => link.restart());
  link.restart();
}
