// A GM tab's websocket to the bridge. It tries again for ever, whatever closed it.

import { Refusal, say } from "../core/i18n.mjs";
import { MOD, moduleVersion } from "../core/ids.mjs";
import { Signal } from "../core/signal.mjs";
import { BEAT_MS, CLOSE, LARGEST_MESSAGE, PROTOCOL } from "../generated/protocol.mjs";
import { underWay } from "./handover.mjs";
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

// A bridge that cannot start says why and stops. The cause stays on screen until one answers again.
const CANNOT_START = ["disk_full", "folder_unusable", "folder_in_use", "journal_damaged", "journal_newer"];

/** The lease or the socket is gone. Whoever relays next finishes the work. */
export class LinkLost extends Error {}

/**
 * Which side is a feature release behind: the bridge's phrases need the module's words.
 * @param {string} bridge
 * @returns {State | null}
 */
function olderSide(bridge) {
  const [theirs, ours] = [bridge, moduleVersion()].map((version) => version.split(".").map(Number));
  const lead = theirs[0] - ours[0] || theirs[1] - ours[1];
  return lead > 0 ? "module_too_old" : lead < 0 ? "bridge_too_old" : null;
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
  /** @type {Map<number, (reply: Reply | Wire.Refused) => void>} */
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
   * Make the world name this tab's bridge in place of another. Clearing the name would not do: until one of
   * them had written its own, a relay on each bridge would take the same clicks.
   */
  adopt() {
    this.#drop("connecting");
    this.#connect({ adopting: true });
  }

  /**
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
          this.#replies.set(seq, resolve);
          this.#socket?.send(frame);
        }),
    ).finally(() => this.#replies.delete(seq));
    if (reply.type === "refused" && reply.code.startsWith("journal_")) this.#note(reply.phrase);
    if (reply.type === "done" && request.type === "acknowledge") this.#note(null);
    if (reply.type !== "refused") return reply;
    throw reply.code === "no_lease" ? new LinkLost() : new Refusal(reply.phrase, reply.remedies);
  }

  /**
   * Write to the world, having asked the bridge that the lease is still this tab's.
   * @template T
   * @param {() => Promise<T>} write
   */
  async leased(write) {
    await this.#earlierWrites;
    await this.ask({ type: "check_lease" });
    // Starting again takes up the outcome where it stands, if Foundry has lost the write.
    const timer = setTimeout(() => this.restart(), WRITE_MS);
    return this.#unlessLost(() => underWay(write())).finally(() => clearTimeout(timer));
  }

  /** @param {Promise<unknown>} landed Until then, what this tab sees of the world may be about to change. */
  writeAfter(landed) {
    this.#earlierWrites = landed;
  }

  /** @param {Wire.Phrase | null} trouble */
  #note(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.troubled.send();
  }

  /**
   * A write that Foundry never answers must not hold up the queue once the link has gone.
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
    // A tab cut off from Foundry would hold the lease and hear no intents.
    if (!game.socket.connected) return this.#fail("no_foundry");
    let socket;
    try {
      socket = this.#socket = new WebSocket(game.settings.get(MOD, "address"));
    } catch (error) {
      return this.#fail(/** @type {Error} */ (error).name === "SecurityError" ? "blocked" : "bad_address");
    }
    let heard = /** @type {State} */ ("unreachable");
    const expect = () => this.#after(SILENCE_MS, () => this.#fail(heard));
    expect();
    socket.onopen = () => {
      heard = "not_a_bridge";
      const bridge = (!adopting && game.settings.get(MOD, "bridge")) || null;
      /** @type {Wire.Hello} */
      const hello = { type: "hello", code, protocol: PROTOCOL, world: game.world.id, bridge };
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = ({ data }) => {
      const message = parse(data);
      if (heard === "not_a_bridge" && message?.type !== "welcome") return this.#fail(heard);
      if (adopting && message?.type === "welcome") {
        // Every GM's tab connects afresh when the setting changes.
        this.#fail("connecting");
        return void attempt(game.settings.set(MOD, "bridge", message.bridge));
      }
      heard = "unreachable";
      expect();
      if (message) this.#receive(message);
    };
    socket.onclose = ({ code }) => {
      const refusal = Object.entries(CLOSE).find(([, number]) => number === code);
      this.#fail(/** @type {State | undefined} */ (refusal?.[0]) ?? heard);
    };
  }

  /** @param {Wire.FromBridge} message */
  #receive(message) {
    if (message.type === "welcome") {
      this.bridge = message.bridge;
      this.#note(null);
      const behind = olderSide(message.version);
      if (behind) this.#fail(behind);
    } else if (message.type === "beat") {
      this.#enter(message.lease ? "relay" : "standby");
      if (message.lease) this.#socket?.send(JSON.stringify({ type: "check_lease", seq: ++this.#seq }));
      this.beat.send();
    } else {
      // Replies come in order. One with no number is for the oldest request, and a gap means one was lost.
      const [oldest] = this.#replies.keys();
      const seq = message.seq ?? oldest;
      if (seq > oldest) return this.restart();
      this.#replies.get(seq)?.(message);
      this.#replies.delete(seq);
    }
  }

  /** @param {State} cause */
  async #fail(cause) {
    // Keeping "blocked" while it is looked into again stops the remedy from flickering.
    const known = cause === "unreachable" && ["blocked", ...CANNOT_START].includes(this.state);
    this.#drop(known ? this.state : cause);
    const refused = cause in CLOSE && !CANNOT_START.includes(cause);
    this.#after(refused ? RETRY_AFTER_REFUSAL_MS : RETRY_MS, () => this.#connect());
    if (cause !== "unreachable") return;
    const closer = await whyUnreachable();
    if (this.state === "unreachable" || this.state === "blocked") this.#enter(closer);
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
