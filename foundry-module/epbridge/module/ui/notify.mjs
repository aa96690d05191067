import { html } from "./markup.mjs";

/**
 * Foundry reads a notification as HTML, and these may hold somebody's name.
 * @param {string} text
 */
export const warn = (text) => void ui.notifications.warn(html`${text}`.source);
