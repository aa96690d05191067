// Shows notifications. Their text is escaped: Foundry reads it as HTML, and it may hold a name that a user
// typed.

import { Refusal, tell } from "./i18n.mjs";
import { html } from "./markup.mjs";

/**
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export const warn = (text, options = {}) => void ui.notifications.warn(html`${text}`.source, options);

/** @param {string} text */
export const inform = (text) => void ui.notifications.info(html`${text}`.source);

/**
 * Runs work that has no dialog in which to show a refusal. A refusal becomes a warning, and gives false.
 * @param {() => Promise<boolean | void> | void} work
 */
export async function warnIfRefused(work) {
  try {
    return (await work()) ?? false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    warn(tell(error.phrase));
    return false;
  }
}
