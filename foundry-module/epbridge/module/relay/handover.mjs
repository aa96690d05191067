// Foundry takes a write from a tab that has lost the lease, so the next relay lets those land first.

import { broadcast, onMessage } from "../net/channel.mjs";
import { currentRelay, presenceChanged } from "../net/presence.mjs";

// A tab that has crashed or frozen never says that it is done.
const PATIENCE_MS = 5000;

export const tab = foundry.utils.randomID();

/** @type {Set<Promise<unknown>>} */
const ownWrites = new Set();
/** @type {Map<string, {user: string | null, done: Promise<unknown>, end: () => void}>} */
const writers = new Map();

/** @param {Promise<unknown>[]} promises */
const patiently = (promises) =>
  Promise.race([Promise.allSettled(promises), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

/**
 * @template T
 * @param {Promise<T>} write
 */
export function underWay(write) {
  ownWrites.add(write);
  return write.finally(() => ownWrites.delete(write));
}

export const sayDone = () => broadcast("done_writing", { tab });

/** @param {() => boolean} isRelay */
export async function standDown(isRelay) {
  const writes = [...ownWrites];
  await patiently(writes);
  for (const write of writes) ownWrites.delete(write);
  if (!isRelay()) sayDone();
}

export async function earlierWrites() {
  const others = [...writers.values()];
  await patiently([...ownWrites, ...others.map(({ done }) => done)]);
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
