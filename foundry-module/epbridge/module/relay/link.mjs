// A GM tab's websocket to the bridge. It reconnects for ever, whatever closed it. The bridge gives its lease
// to one of the connected tabs, which becomes the relay; the others stand by.

import { Refusal, say } from "../core/i18n.mjs";
import { MOD, moduleVersion } from "../core/ids.mjs";
import { Signal } from "../core/signal.mjs";
import { BEAT_MS, CLOSE, LARGEST_MESSAGE, PROTOCOL } from "../generated/protocol.mjs";
import { trackWrite } from "./handover.mjs";
import { stayAwake } from "./stay-awake.mjs";
import { whyUnreachable } from "./unreachable.mjs";
import { attempt } from "./writes.mjs";

/**
 * @typedef {"no_code" | "connecting" | "relay" | "standby" | "bad_address" | "unreachable" | "blocked"
 *   | "not_a_bridge" | "no_foundry" | keyof typeof CLOSE} State
 * @typedef {Exclude<Wire.ToBridge, Wire.Hello>} Numbered
 * @typedef {Exclude<Wire.FromBridge, Wire.Welcome | Wire.Beat | Wire.Refused>} Reply
 */

/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "seq"> : never} Unnumbered
 */

const RETRY_MS = 1500;
const RETRY_AFTER_REFUSAL_MS = 5000;
const SILENCE_MS = 3 * BEAT_MS;
const WRITE_MS = 30_000;

// The reasons for which a bridge stops as it starts. They stay on screen until a bridge answers again.
const CANNOT_START = ["disk_full", "folder_unusable", "folder_in_use", "journal_damaged", "journal_newer"];

/** The requests that the bridge gives to a worker process. Later requests are answered meanwhile. */
export const JOBS = ["read", "export"];

/** The lease or the socket is gone. Whoever relays next finishes the work. */
export class LinkLost extends Error {}

/**
 * Whether the module or the bridge is a minor version behind the other. They must match, because the bridge
 * sends phrase keys and the module holds their words.
 * @param {string} bridge
 * @returns {State | null}
 */
function olderSide(bridge) {
  const [theirs, ours] = [bridge, moduleVersion()].map((version) => version.split(".").map(Number));
  const lead = theirs[0] - ours[0] || theirs[1] - ours[1];
  return lead > 0 ? "module_too_old" : lead < 0 ? "bridge_too_old" : null;
}

/**
 * The bridge's address, with a path that has not been tried before; the bridge answers on any. Firefox delays
 * each attempt on a path that has failed, by up to a minute, so the light would stay red long after the bridge
 * was started. An address that has a path of its own, as behind a proxy, is left alone.
 * @param {string} address
 */
function withFreshPath(address) {
  const url = new URL(address);
  if (url.pathname === "/") url.pathname = foundry.utils.randomID();
  return url.href;
}

class Link {
  /** @type {State} */
  state = "no_code";
  /** The id of the bridge that last welcomed this tab. */
  bridge = "";
  /** @type {Wire.Phrase | null} Why the bridge could not use its journal, until it next can. */
  trouble = null;
  changed = new Signal();
  troubled = new Signal();
  beat = new Signal();

  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #seq = 0;
  /** @type {Promise<unknown>} */
  #earlierWrites = Promise.resolve();
  /** @type {Map<number, {resolve: (reply: Reply | Wire.Refused) => void, isJob: boolean}>} */
  #replies = new Map();
  /** @type {Set<(error: LinkLost) => void>} */
  #interruptions = new Set();

  get holdsLease() {
    return this.state === "relay";
  }

  /** Drop any connection, and start again with the settings as they are now. */
  restart() {
    this.#drop("connecting");
    this.#connect();
  }

  /**
   * Binds the world to this tab's bridge instead of another. The setting goes straight from one id to the
   * other: if it were cleared first, a relay on each bridge would take the same clicks meanwhile.
   */
  adopt() {
    this.#drop("connecting");
    this.#connect({ adopting: true });
  }

  /**
   * Sends a request to the bridge, and waits for its reply.
   * @param {Unnumbered<Numbered>} request
   * @returns {Promise<Reply>}
   * @throws {Refusal | LinkLost}
   */
  async ask(request) {
    if (request.type === "resume") await this.#earlierWrites;
    const seq = ++this.#seq;
    const frame = new TextEncoder().encode(JSON.stringify({ ...request, seq }));
    if (frame.length > LARGEST_MESSAGE) throw new Refusal(say("refusal.too_large"));
    /** @type {Reply | Wire.Refused} */
    const reply = await this.#unlessLost(
      () =>
        new Promise((resolve) => {
          this.#replies.set(seq, { resolve, isJob: JOBS.includes(request.type) });
          this.#socket?.send(frame);
        }),
    ).finally(() => this.#replies.delete(seq));
    if (reply.type === "refused" && reply.code.startsWith("journal_")) this.#setTrouble(reply.phrase);
    if (reply.type === "done" && request.type === "acknowledge") this.#setTrouble(null);
    if (reply.type !== "refused") return reply;
    throw reply.code === "no_lease" ? new LinkLost() : new Refusal(reply.phrase, reply.remedies);
  }

  /**
   * Writes to the world, after checking with the bridge that this tab still holds the lease.
   * @template T
   * @param {() => Promise<T>} write
   */
  async leased(write) {
    await this.#earlierWrites;
    await this.ask({ type: "check_lease" });
    // If Foundry never answers the write, reconnect: the outcome is then resumed from where it stopped.
    const timer = setTimeout(() => this.restart(), WRITE_MS);
    return this.#unlessLost(() => trackWrite(write())).finally(() => clearTimeout(timer));
  }

  /** @param {Promise<unknown>} landed Holds back this tab's writes until an earlier relay's have landed. */
  writeAfter(landed) {
    this.#earlierWrites = landed;
  }

  /** @param {Wire.Phrase | null} trouble */
  #setTrouble(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.troubled.send();
  }

  /**
   * Runs work, and rejects as soon as the lease is lost, so that a write that Foundry never answers cannot
   * hold up the queue.
   * @template T
   * @param {() => Promise<T>} work
   * @returns {Promise<T>}
   */
  #unlessLost(work) {
    return new Promise((resolve, reject) => {
      if (!this.holdsLease) throw new LinkLost();
      this.#interruptions.add(reject);
      work()
        .then(resolve, reject)
        .finally(() => this.#interruptions.delete(reject));
    });
  }

  #connect({ adopting = false } = {}) {
    const code = game.settings.get(MOD, "code");
    if (!code) return this.#enter("no_code");
    stayAwake();
    // A tab cut off from Foundry would hold the lease and hear no intents.
    if (!game.socket.connected) return this.#fail("no_foundry");
    let socket;
    try {
      socket = this.#socket = new WebSocket(withFreshPath(game.settings.get(MOD, "address")));
    } catch (error) {
      return this.#fail(/** @type {Error} */ (error).name === "SecurityError" ? "blocked" : "bad_address");
    }
    let causeIfClosed = /** @type {State} */ ("unreachable");
    const resetTimeout = () => this.#after(SILENCE_MS, () => this.#fail(causeIfClosed));
    resetTimeout();
    socket.onopen = () => {
      causeIfClosed = "not_a_bridge";
      const bridge = (!adopting && game.settings.get(MOD, "bridge")) || null;
      /** @type {Wire.Hello} */
      const hello = { type: "hello", code, protocol: PROTOCOL, world: game.world.id, bridge };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = ({ data }) => {
      const message = parse(data);
      if (causeIfClosed === "not_a_bridge" && message?.type !== "welcome") return this.#fail(causeIfClosed);
      if (adopting && message?.type === "welcome") {
        // Every GM's tab connects afresh when the setting changes.
        this.#fail("connecting");
        return void attempt(game.settings.set(MOD, "bridge", message.bridge));
      }
      causeIfClosed = "unreachable";
      resetTimeout();
      if (message) this.#receive(message);
    };
    socket.onclose = ({ code }) => {
      const refusal = Object.entries(CLOSE).find(([, number]) => number === code);
      this.#fail(/** @type {State | undefined} */ (refusal?.[0]) ?? causeIfClosed);
    };
  }

  /** @param {Wire.FromBridge} message */
  #receive(message) {
    if (message.type === "welcome") {
      this.bridge = message.bridge;
      this.#setTrouble(null);
      const behind = olderSide(message.version);
      if (behind) this.#fail(behind);
    } else if (message.type === "beat") {
      this.#enter(message.lease ? "relay" : "standby");
      if (message.lease) this.#socket?.send(JSON.stringify({ type: "check_lease", seq: ++this.#seq }));
      this.beat.send();
    } else {
      // Replies come in order, except those of jobs. One with no number is for the oldest request, and a gap
      // means that one was lost.
      const [oldest] = [...this.#replies].filter(([, { isJob }]) => !isJob).map(([seq]) => seq);
      const seq = message.seq ?? oldest;
      if (seq > oldest) return this.restart();
      this.#replies.get(seq)?.resolve(message);
      this.#replies.delete(seq);
    }
  }

  /** @param {State} cause */
  async #fail(cause) {
    // Keep showing a more exact cause that is already known, or the advice would flicker at each retry.
    const known = cause === "unreachable" && ["blocked", ...CANNOT_START].includes(this.state);
    this.#drop(known ? this.state : cause);
    const refused = cause in CLOSE && !CANNOT_START.includes(cause);
    this.#after(refused ? RETRY_AFTER_REFUSAL_MS : RETRY_MS, () => this.#connect());
    if (cause !== "unreachable") return;
    const diagnosis = await whyUnreachable();
    if (this.state === "unreachable" || this.state === "blocked") this.#enter(diagnosis);
  }

  /** @param {State} state */
  #drop(state) {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#enter(state);
  }

  /** @param {State} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    for (const interrupt of this.#interruptions) interrupt(new LinkLost());
    this.#interruptions.clear();
    this.changed.send();
  }

  /**
   * @param {number} delay
   * @param {() => void} then
   */
  #after(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(then, delay);
  }
}

/**
 * @param {string} frame
 * @returns {Wire.FromBridge | null}
 */
function parse(frame) {
  try {
    return JSON.parse(frame);
  } catch {
    return null;
  }
}

export const link = new Link();
