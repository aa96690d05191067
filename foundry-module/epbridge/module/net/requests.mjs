// Sends this user's clicks and previews to the relay. Each click gets one id, and is sent again under that id
// until it is answered, so that it happens exactly once.

import { Refusal, say } from "../core/i18n.mjs";
import { warnIfRefused } from "../core/notify.mjs";
import { gameOfAction } from "../core/registry.mjs";
import { Signal } from "../core/signal.mjs";
import { isInLineOfSight, whoIs } from "../core/visibility.mjs";
import { find } from "../documents/snapshots.mjs";
import { INTENT_LIFE_MS, MOST_ACTORS } from "../generated/protocol.mjs";
import { broadcast, onMessage } from "./channel.mjs";
import { isBridgeUp, presenceChanged } from "./presence.mjs";

/** @import { Messages, Intent } from "./channel.mjs" */

const RESEND_MS = 2000;
const PREVIEW_MS = 5000;

/**
 * @typedef {object} Request A click that has not been answered yet.
 * @property {Intent["type"]} type
 * @property {string} control Names the button that was clicked, which ignores further clicks meanwhile.
 * @property {() => void} resend
 * @property {boolean} started Whether the bridge has it, in which case it cannot expire.
 * @property {boolean} slow Whether the status light counts it as waiting.
 */

export const requestsChanged = new Signal();
/** Sent as this user makes a click. */
export const clickSent = new Signal();

/** @type {Map<string, Request>} */
const requests = new Map();
/** @type {Map<string, (answer: Messages["answered"]) => void>} */
const awaited = new Map();

/** @param {string} control */
export const isPending = (control) => [...requests.values()].some((each) => each.control === control);

/** The type of this tab's click that the relay is carrying out, if any. It takes one at a time. */
export const ownClickUnderWay = () => [...requests.values()].find((each) => each.started)?.type;

export const slowRequests = () => [...requests.values()].filter((each) => each.slow).length;

export function watchRequests() {
  onMessage("answered", (answer) => answer.user === game.user.id && awaited.get(answer.id)?.(answer));
  onMessage("started", ({ id, user }) => {
    const request = requests.get(id);
    if (request && user === game.user.id) request.started = true;
  });
  presenceChanged.listen(() => {
    if (isBridgeUp()) for (const request of requests.values()) request.resend();
  });
}

/**
 * @param {string} id
 * @returns {Promise<Messages["answered"]>}
 */
async function answerTo(id) {
  const answer = await new Promise((resolve) => awaited.set(id, resolve));
  awaited.delete(id);
  return answer;
}

/** @param {Intent} intent */
function checkSize(intent) {
  if (intent.type !== "act") return;
  const longest = Math.max(
    ...[intent.actors, intent.targets, intent.helpers].map((list) => list?.length ?? 0),
  );
  if (longest > MOST_ACTORS) throw new Refusal(say("refusal.too_many_tokens", { limit: MOST_ACTORS }));
}

/**
 * Whether an action targets an NPC that this user cannot see on the map. The relay knows which tokens are
 * hidden, but only this browser knows which are behind a wall or in the dark.
 * @param {Intent} intent
 */
function isOutOfSight(intent) {
  if (intent.type !== "act" || !gameOfAction(intent.action)?.sight?.isNeeded(intent.action)) return false;
  const targets = (intent.targets ?? []).flatMap((uuid) => find(uuid) ?? []);
  const npcs = targets.map(({ actor, token }) => whoIs(actor, token)).filter(({ npc }) => npc);
  return !npcs.every(isInLineOfSight);
}

/**
 * Whether the action's options say that its actor does not see the target.
 * @param {Intent} intent
 */
function isAimedUnseen(intent) {
  return intent.type === "act" && Boolean(gameOfAction(intent.action)?.sight?.isWaived(intent.action));
}

/**
 * Sends a click to the relay, and waits until it is carried out.
 * @param {Intent} intent
 * @param {string} control
 * @returns {Promise<boolean>} True once it is applied; false if this control is already waiting.
 * @throws {Refusal}
 */
export async function request(intent, control) {
  if (isPending(control)) return false;
  checkSize(intent);
  if (isOutOfSight(intent) && !isAimedUnseen(intent)) throw new Refusal(say("refusal.gone"));
  // The server's clock is the only one that sender and relay share.
  const message = { id: foundry.utils.randomID(), issued: game.time.serverTime, intent };
  const own = {
    type: intent.type,
    control,
    resend: () => broadcast("intent", message),
    started: false,
    slow: !isBridgeUp(),
  };
  const timer = setInterval(() => {
    // Wait one interval more than the limit: the relay may have started it at the last moment.
    if (!own.started && game.time.serverTime - message.issued > INTENT_LIFE_MS + RESEND_MS) {
      awaited.get(message.id)?.({ id: message.id, refusal: say("refusal.expired") });
      return;
    }
    own.slow = true;
    own.resend();
    requestsChanged.send();
  }, RESEND_MS);
  requests.set(message.id, own);
  clickSent.send();
  requestsChanged.send();
  own.resend();

  const { refusal, remedies } = await answerTo(message.id);
  clearInterval(timer);
  requests.delete(message.id);
  requestsChanged.send();
  if (refusal) throw new Refusal(refusal, remedies);
  return true;
}

/**
 * Like `request`, but shows a refusal as a warning instead of throwing it.
 * @param {Intent} intent
 * @param {string} [control]
 */
export const act = (intent, control = foundry.utils.randomID()) =>
  warnIfRefused(() => request(intent, control));

/**
 * Asks what an action would do, without rolling or changing anything.
 * @param {Wire.Act} act
 * @returns {Promise<Wire.Report | null>} Null if the bridge cannot be reached.
 * @throws {Refusal}
 */
export async function preview(act) {
  checkSize(act);
  if (isOutOfSight(act)) throw new Refusal(say(isAimedUnseen(act) ? "dialog.unseen_target" : "refusal.gone"));
  if (!isBridgeUp()) return null;
  const id = foundry.utils.randomID();
  const timer = setTimeout(() => awaited.get(id)?.({ id }), PREVIEW_MS);
  broadcast("preview", { id, act });
  const { refusal, remedies, report } = await answerTo(id);
  clearTimeout(timer);
  if (refusal) throw new Refusal(refusal, remedies);
  return report ?? null;
}
