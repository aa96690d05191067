// Hands over safely from one relay tab to the next. Foundry still accepts writes from a tab that has lost the
// bridge's lease, so the new relay waits for those to land before it reads or writes anything.

import { broadcast, onMessage } from "../net/channel.mjs";
import { currentRelay, presenceChanged } from "../net/presence.mjs";

// How long to wait for another tab's writes. One that has crashed or frozen never says that it is done.
const TIMEOUT_MS = 5000;

/** This tab's id. */
export const tab = foundry.utils.randomID();

/** @type {Set<Promise<unknown>>} */
const ownWrites = new Set();
/**
 * The other relays that may still be writing, by tab.
 * @type {Map<string, {user: string | null, done: Promise<unknown>, end: () => void}>}
 */
const writers = new Map();

/** @param {Promise<unknown>[]} promises */
const settledOrTimedOut = (promises) =>
  Promise.race([Promise.allSettled(promises), new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS))]);

/**
 * Records a write of this tab's until it lands.
 * @template T
 * @param {Promise<T>} write
 */
export function trackWrite(write) {
  ownWrites.add(write);
  return write.finally(() => ownWrites.delete(write));
}

export const announceWritesDone = () => broadcast("done_writing", { tab });

/**
 * After losing the lease: waits for this tab's writes, then tells the next relay that it may start.
 * @param {() => boolean} isRelay
 */
export async function standDown(isRelay) {
  const writes = [...ownWrites];
  await settledOrTimedOut(writes);
  for (const write of writes) ownWrites.delete(write);
  if (!isRelay()) announceWritesDone();
}

/** Resolves once the writes of every earlier relay have landed, or have taken too long. */
export async function earlierWrites() {
  const others = [...writers.values()];
  await settledOrTimedOut([...ownWrites, ...others.map(({ done }) => done)]);
  for (const { end } of others) end();
}

export function watchWriters() {
  presenceChanged.listen(() => {
    const relay = currentRelay();
    if (!relay || relay.tab === tab || writers.has(relay.tab)) return;
    let end = () => {};
    const done = new Promise((resolve) => (end = () => resolve(writers.delete(relay.tab))));
    writers.set(relay.tab, { user: relay.user, done, end });
  });
  onMessage("done_writing", (message) => writers.get(message.tab)?.end());
  Hooks.on("userConnected", (user, connected) => {
    for (const writer of writers.values()) if (!connected && writer.user === user.id) writer.end();
  });
}
