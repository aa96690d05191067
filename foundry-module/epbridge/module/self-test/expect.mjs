// How a check says that Foundry did something else, or that it cannot be made here.

import { t } from "../core/i18n.mjs";

export const PATIENCE_MS = 8000;

/** The check needs something that this table lacks. Its message says what. */
export class Skipped extends Error {}

/** @param {number} delay */
export const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

/**
 * @param {string} what The call or member that is looked at, as it is written in code.
 * @param {unknown} found
 * @param {unknown} expected
 */
export function same(what, found, expected) {
  const [got, due] = [found, expected].map((value) => JSON.stringify(value) ?? "undefined");
  if (got !== due) throw new Error(t("self_test.differs", { what, expected: due, found: got }));
}

/**
 * @template T
 * @param {string} what
 * @param {() => T} look
 * @returns {Promise<NonNullable<Exclude<T, false>>>} What `look` gives, once it gives something.
 */
export async function until(what, look) {
  for (const end = performance.now() + PATIENCE_MS; ; await pause(20)) {
    const found = look();
    if (found) return /** @type {any} */ (found);
    if (performance.now() > end) throw new Error(t("self_test.never", { what }));
  }
}
