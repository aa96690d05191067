// One user's queue of requests at the relay.

import { Refusal, say } from "../core/i18n.mjs";
import { LinkLost } from "./link.mjs";

/** @typedef {{refusal?: Wire.Phrase, remedies?: Wire.FollowUp[], report?: Wire.Report}} Answer */

const MOST_WAITING = 50;
const MOST_REMEMBERED = 500;

/**
 * The answer for a request that failed. An unexpected error is logged, and the user gets a general refusal.
 * @param {unknown} error
 */
export function refusalOf(error) {
  if (!(error instanceof Refusal)) console.error("EP Bridge:", error);
  const { phrase, remedies } = error instanceof Refusal ? error : new Refusal(say("refusal.foundry"));
  return { refusal: phrase, remedies };
}

/** Runs a user's requests one at a time, so that one user's fifty do not all go before another's first. */
export class UserQueue {
  #inOrder = new foundry.utils.Semaphore(1);
  /** @type {Set<string>} */
  #waiting = new Set();
  /** @type {Map<string, Answer>} */
  #refused = new Map();

  /**
   * Queues a request, and gives its answer. Refusals are remembered: a refused click that was sent again
   * before its answer arrived must not succeed the second time.
   * @param {string} id
   * @param {() => Promise<Answer>} work
   * @returns {Promise<Answer | null>} Null if it is waiting already, or the link is lost. The sender goes on
   * asking, and the next relay hears it.
   */
  async serve(id, work) {
    if (this.#waiting.has(id)) return null;
    const refused = this.#refused.get(id);
    if (refused) return refused;
    try {
      if (this.#waiting.size >= MOST_WAITING)
        throw new Refusal(say("refusal.too_many_requests", { limit: MOST_WAITING }));
      this.#waiting.add(id);
      return await this.#inOrder.add(work);
    } catch (error) {
      return error instanceof LinkLost ? null : this.#remember(id, refusalOf(error));
    } finally {
      this.#waiting.delete(id);
    }
  }

  /**
   * @param {string} id
   * @param {Answer} answer
   */
  #remember(id, answer) {
    this.#refused.set(id, answer);
    const [oldest] = this.#refused.keys();
    if (this.#refused.size > MOST_REMEMBERED) this.#refused.delete(oldest);
    return answer;
  }
}
