// The one GM tab that holds the lease carries everyone's intents to the bridge, one at a time.

import { bystandersOf } from "../documents/places.mjs";
import { snapshots } from "../documents/snapshots.mjs";
import { MOD } from "../ids.mjs";
import { pairingChanged, tableChoices } from "../settings.mjs";
import { broadcast, onMessage } from "../table/channel.mjs";
import { Refusal, say } from "../words.mjs";
import { refreshEveryone, watchEdits } from "./figures.mjs";
import { LinkLost, link } from "./link.mjs";
import { apply, catchUp, head } from "./outcomes.mjs";
import { enqueue } from "./queue.mjs";

/** @import { Messages } from "../table/channel.mjs" */
/** @import { Unnumbered } from "./link.mjs" */

const tab = foundry.utils.randomID();
/** @type {Set<string>} */
const inQueue = new Set();

/** A relay must be able to move the world's head, which is a setting. */
export const mayRelay = () => game.user.isGM && game.user.can("SETTINGS_MODIFY");

/**
 * The bridge says which documents it needs, so no action or intent is known here.
 * @param {Unnumbered<Wire.Submit | Wire.Preview>} request
 * @param {User.Implementation} sender
 */
async function consult(request, sender) {
  /** @type {string[]} */
  const wanted = [];
  const intent = request.type === "submit" ? request.intent : request.act;
  const facts = {
    table: tableChoices(),
    bystanders: bystandersOf(intent?.type === "act" ? intent.point : null),
  };
  for (;;) {
    const reply = await link.ask({ ...request, ...facts, snapshots: snapshots(wanted, sender) });
    if (reply.type !== "wanted") return reply;
    wanted.push(...reply.uuids);
  }
}

/** @param {User.Implementation} user */
const senderOf = (user) => ({ id: String(user.id), gm: user.isGM });

/**
 * @param {Messages["intent"]} message
 * @param {User.Implementation} user
 */
async function carry({ id, issued, intent }, user) {
  await catchUp();
  broadcast("started", { id });
  const age_ms = Math.max(0, Math.round(game.time.serverTime - issued));
  const reply = await consult(
    { type: "submit", id, sender: senderOf(user), intent, head: head(), age_ms },
    user,
  );
  if (reply.type === "resolved" && !reply.finished) await apply(reply.outcome);
  return {};
}

/**
 * @param {Messages["preview"]} message
 * @param {User.Implementation} user
 */
async function foresee({ act }, user) {
  const reply = await consult({ type: "preview", sender: senderOf(user), act }, user);
  return reply.type === "foreseen" ? { report: reply.report } : {};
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
    enqueue(() => answer(message.id, () => carry(message, user)).finally(() => inQueue.delete(message.id)));
  });
  // A preview writes nothing, so it need not wait its turn.
  onMessage(
    "preview",
    (message, user) => link.holdsLease && answer(message.id, () => foresee(message, user)),
  );
  followLink();
  followSettings();
  watchEdits();
  game.socket.on("disconnect", () => link.restart());
  link.restart();
}
