/** The client's websocket to the practice server, and `game.socket`, the part of it that packages use. */

import { announce, guarded } from "./events.mjs";
import { setup } from "./setup.mjs";
import { NotModelled, strict } from "./strict.mjs";

const RECONNECT_DELAY = 500;

const requests = new Map();
const handlers = new Map();
const unsent = [];
let lastRequest = 0;
let revision = null;
let wire;
/** The messages that arrive while the world is still being built. Null once it has been. */
let backlog = [];

function deliver(channel, ...args) {
  for (const handler of handlers.get(channel) ?? []) guarded(() => handler(...args));
}

export const socket = strict("game.socket", {
  connected: false,

  on(channel, handler) {
    handlers.set(channel, [...(handlers.get(channel) ?? []), handler]);
    return socket;
  },

  off(channel, handler) {
    const kept = (handlers.get(channel) ?? []).filter((each) => handler && each !== handler);
    handlers.set(channel, kept);
    return socket;
  },

  emit(channel, payload, ...rest) {
    if (!/^(module|system)\./.test(channel)) throw new NotModelled(`the socket event "${channel}"`);
    const acknowledge = typeof rest.at(-1) === "function" ? rest.pop() : null;
    const message = { kind: "emit", channel, payload, recipients: rest[0]?.recipients };
    if (acknowledge) request(message).then(() => acknowledge());
    else send(message);
    return socket;
  },
});

/**
 * Send now, or as soon as the socket is back.
 * @param {object} message
 */
export function send(message) {
  if (socket.connected) wire.send(JSON.stringify(message));
  else unsent.push(JSON.stringify(message));
}

/**
 * Send and await the answer. If the socket drops first, the promise never settles.
 * @param {object} message
 * @param {(answer: object) => unknown} [accept] Runs on arrival, before any later message is handled.
 * @returns {Promise<any>}
 */
export function request(message, accept = () => {}) {
  return new Promise((resolve, reject) => {
    requests.set(++lastRequest, { resolve, reject, accept });
    send({ ...message, id: lastRequest });
  });
}

function handle(message) {
  const asked = requests.get(message.id);
  requests.delete(message.id);
  if (message.kind === "emit") deliver(message.channel, message.payload, message.user);
  else if (message.kind === "refused") {
    announce("refused", message.reason);
    asked.reject(new Error(message.reason));
  } else if (asked) asked.resolve(asked.accept(message));
  else announce(message.kind, message);
}

/** Handles the backlog. From then on, messages are handled as they come. */
export function catchUp() {
  const waiting = backlog;
  backlog = null;
  waiting.forEach(handle);
}

/**
 * Connect, and keep reconnecting.
 * @returns {Promise<{world: object, active: string[], started: number}>} `started` is when the server started,
 *   on this page's clock.
 */
export function connect() {
  return new Promise(function open(resolve) {
    wire = new WebSocket(`${location.origin.replace("http", "ws")}${setup.prefix}socket?user=${setup.user}`);
    wire.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.kind === "world") return welcome(message, resolve);
      revision = message.revision ?? revision;
      if (backlog) backlog.push(message);
      else handle(message);
    };
    wire.onclose = () => {
      setTimeout(open, RECONNECT_DELAY, resolve);
      if (!socket.connected) return;
      socket.connected = false;
      deliver("disconnect", "transport close");
    };
  });
}

function welcome(message, resolve) {
  const returning = revision !== null;
  // The server replays nothing to a client that was away, so one that missed a write reloads.
  if (returning && revision !== message.revision) return location.reload();
  revision = message.revision;
  socket.connected = true;
  for (const frame of unsent.splice(0)) wire.send(frame);
  if (!returning) return resolve({ ...message, started: performance.now() - message.uptime });
  announce("reconnected", message);
  deliver("connect");
}
