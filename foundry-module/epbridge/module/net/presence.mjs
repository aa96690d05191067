// Tracks which GM tab is the relay, if any. The relay sends a beacon at each of the bridge's heartbeats, and
// counts as gone after three are missed.

import { Signal } from "../core/signal.mjs";
import { BEAT_MS } from "../generated/protocol.mjs";
import { broadcast, onMessage } from "./channel.mjs";

export const presenceChanged = new Signal();

/** @typedef {{tab: string, user: string | null} | null} Relay */

/** @type {Relay} */
let relay = null;
let expiry = 0;

export const currentRelay = () => relay;

export const isBridgeUp = () => relay !== null;

/** @param {Relay} next */
function setRelay(next) {
  const changed = relay?.tab !== next?.tab;
  relay = next;
  clearTimeout(expiry);
  if (next) expiry = window.setTimeout(() => setRelay(null), 3 * BEAT_MS);
  if (changed) presenceChanged.send();
}

export function watchPresence() {
  onMessage("beacon", ({ tab, up }, sender) => {
    if (up) setRelay({ tab, user: sender.id });
    else if (relay?.tab === tab) setRelay(null);
  });
  Hooks.on("userConnected", (user, connected) => {
    if (!connected && relay?.user === user.id) setRelay(null);
    else presenceChanged.send();
  });
  game.socket.on("disconnect", () => setRelay(null));
  broadcast("roll_call", {});
}
