import { LinkLost } from "./link.mjs";

let last = Promise.resolve();

/**
 * Run a job once those before it have ended: Foundry has no compare-and-set, so two would lose an update.
 * @param {() => Promise<unknown>} job
 */
export function enqueue(job) {
  last = last.then(job).then(
    () => {},
    (error) => {
      if (!(error instanceof LinkLost)) console.error("EP Bridge:", error);
    },
  );
}
