// The self-test's assertions, and the error with which a check skips itself.

import { t } from "../core/i18n.mjs";

export const TIMEOUT_MS = 8000;

/** Thrown by a check that needs something that this world lacks. Its message says what. */
export class Skipped extends Error {}

/** @param {number} delay */
export const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

/**
 * Fails unless the two values are equal as JSON.
 * @param {string} what The call or member that is looked at, as it is written in code.
 * @param {unknown} found
 * @param {unknown} expected
 */
export function same(what, found, expected) {
  const [got, due] = [found, expected].map((value) => JSON.stringify(value) ?? "undefined");
  if (got !== due) throw new Error(t("self_test.differs", { what, expected: due, found: got }));
}

/**
 * Waits until `look` finds something, and fails if that takes too long.
 * @template T
 * @param {string} what
 * @param {() => T} look
 * @returns {Promise<NonNullable<Exclude<T, false>>>} What `look` gives, once it gives something.
 */
export async function until(what, look) {
  for (const end = performance.now() + TIMEOUT_MS; ; await pause(20)) {
    const found = look();
    if (found) return /** @type {any} */ (found);
    if (performance.now() > end) throw new Error(t("self_test.never", { what }));
  }
}
