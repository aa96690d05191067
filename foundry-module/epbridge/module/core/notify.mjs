import { html } from "./markup.mjs";

/**
 * Foundry reads a notification as HTML, and these may hold somebody's name.
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export const warn = (text, options = {}) => void ui.notifications.warn(html`${text}`.source, options);

/** @param {string} text */
export const inform = (text) => void ui.notifications.info(html`${text}`.source);
