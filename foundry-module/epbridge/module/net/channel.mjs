// Sends messages between the browsers of one world, through Foundry's server. Players cannot reach the
// bridge, so their requests go this way to the relay: the one GM tab that is connected to it.

import { MOD } from "../core/ids.mjs";

/** @typedef {Wire.Submit["intent"] | import("../core/registry.mjs").Step} Intent What a click asks for. */
/** @typedef {Omit<Wire.Read, "seq"> | Omit<Wire.Export, "seq">} GmRequest */
/** @typedef {{reply?: Wire.FromBridge, refusal?: Wire.Phrase}} GmReply */

/**
 * @typedef {object} Messages The content of each kind of message.
 * @property {{id: string, issued: number, intent: Intent}} intent A click, for the relay to carry out.
 * @property {{id: string, act: Wire.Act}} preview A dialog asks what an action would do.
 * @property {{id: string, user: string | null}} started The relay has sent the intent to the bridge, so it
 *   can no longer expire.
 * @property {{id: string, user?: string | null, refusal?: Wire.Phrase, remedies?: Wire.FollowUp[],
 *   report?: Wire.Report}} answered The relay's answer to an intent or a preview.
 * @property {{id: string, errand: GmRequest}} errand A GM's import or export, for the relay to send to the
 *   bridge.
 * @property {{id: string} & GmReply} returned The relay's answer to that.
 * @property {{tab: string, up: boolean}} beacon A tab says that it is the relay, or has ceased to be.
 * @property {{tab: string}} done_writing A tab that was the relay has no write left under way.
 * @property {{}} roll_call A tab that has just loaded asks the relay for a beacon.
 */

export const CHANNEL = `module.${MOD}`;
/** The kinds of message that a player may send. Any other is ignored unless a GM sent it. */
const FROM_ANYONE = ["intent", "preview", "roll_call"];

/** @type {Map<string, (message: any, sender: User.Implementation) => void>} */
const handlers = new Map();

/**
 * @param {any} message
 * @param {string} senderId Supplied by Foundry's server, so it cannot be forged.
 */
function deliver(message, senderId) {
  const sender = game.users.get(senderId);
  if (!sender || !(sender.isGM || FROM_ANYONE.includes(message?.kind))) return;
  handlers.get(message?.kind)?.(message, sender);
}

export function openChannel() {
  game.socket.on(CHANNEL, deliver);
}

/**
 * Sets the one handler of a kind of message.
 * @template {keyof Messages} Kind
 * @param {Kind} kind
 * @param {(message: Messages[Kind], sender: User.Implementation) => void} handler
 */
export function onMessage(kind, handler) {
  handlers.set(kind, handler);
}

/**
 * Sends a message to every tab, including this one, which Foundry alone would skip.
 * @template {keyof Messages} Kind
 * @param {Kind} kind
 * @param {Messages[Kind]} content
 */
export function broadcast(kind, content) {
  const message = { kind, ...content };
  if (game.socket.connected) game.socket.emit(CHANNEL, message);
  queueMicrotask(() => deliver(message, game.user.id));
}
