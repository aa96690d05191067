// Messages between the browsers of one world, through Foundry's server.

import { MOD } from "../core/ids.mjs";

/** @typedef {Wire.Submit["intent"] | import("../core/registry.mjs").Step} Intent */
/** @typedef {Omit<Wire.Read, "seq"> | Omit<Wire.Export, "seq">} GmRequest */
/** @typedef {{reply?: Wire.FromBridge, refusal?: Wire.Phrase}} GmReply */

/**
 * @typedef {object} Messages
 * @property {{id: string, issued: number, intent: Intent}} intent
 * @property {{id: string, act: Wire.Act}} preview
 * @property {{id: string, user: string | null}} started The relay has put the intent to the bridge, so it can no longer expire.
 * @property {{id: string, user?: string | null, refusal?: Wire.Phrase, remedies?: Wire.FollowUp[], report?: Wire.Report}} answered
 * @property {{id: string, errand: GmRequest}} errand A GM's request, for the relay to put to the bridge.
 * @property {{id: string} & GmReply} returned
 * @property {{tab: string, up: boolean}} beacon
 * @property {{tab: string}} done_writing A tab that was the relay has no write left under way.
 * @property {{}} roll_call
 */

export const CHANNEL = `module.${MOD}`;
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
 * @template {keyof Messages} Kind
 * @param {Kind} kind
 * @param {(message: Messages[Kind], sender: User.Implementation) => void} handler
 */
export function onMessage(kind, handler) {
  handlers.set(kind, handler);
}

/**
 * Reaches every tab, this one included, which Foundry alone would skip.
 * @template {keyof Messages} Kind
 * @param {Kind} kind
 * @param {Messages[Kind]} content
 */
export function broadcast(kind, content) {
  const message = { kind, ...content };
  if (game.socket.connected) game.socket.emit(CHANNEL, message);
  queueMicrotask(() => deliver(message, game.user.id));
}
