// The relay's queue of writes. Foundry has no compare-and-set, so two jobs at once would lose an update.

import { LinkLost } from "./link.mjs";

export const writeQueue = new foundry.utils.Semaphore(1);

/**
 * Runs a job once those before it have ended. It never starts inside the hook that queued it, where Foundry
 * may not have finished updating its documents.
 * @template T
 * @param {() => Promise<T>} job
 * @returns {Promise<T>}
 */
export const inTurn = (job) => writeQueue.add(() => Promise.resolve().then(job));

/**
 * Queues a job that nobody waits for, and logs its failure.
 * @param {() => Promise<unknown>} job
 */
export function enqueue(job) {
  inTurn(job).catch((error) => {
    if (!(error instanceof LinkLost)) console.error("EP Bridge:", error);
  });
}
