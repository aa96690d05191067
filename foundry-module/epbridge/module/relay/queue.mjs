import { LinkLost } from "./link.mjs";

/** Gives a function that runs each job once those before it have ended. */
export function serialQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  return (job) => {
    const done = last.then(job);
    last = done.catch(() => {});
    return done;
  };
}

/** For whatever writes: Foundry has no compare-and-set, so two jobs at once would lose an update. */
export const inTurn = serialQueue();

/**
 * For a job that nobody is waiting for.
 * @param {() => Promise<unknown>} job
 */
export function enqueue(job) {
  inTurn(job).catch((error) => {
    if (!(error instanceof LinkLost)) console.error("EP Bridge:", error);
  });
}
