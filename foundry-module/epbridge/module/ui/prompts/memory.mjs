// What this user has seen and dismissed of each recent card. It is kept in their browser, so that a reload
// neither loses a prompt nor brings one back.

import { MOD } from "../../core/ids.mjs";

/**
 * @typedef {object} Memory
 * @property {number} revision The last revision that this user is known to have seen.
 * @property {string} results A hash of what it said about them.
 * @property {string[]} [dismissed] The buttons that they have put away.
 */

export function registerPromptMemory() {
  game.settings.register(MOD, "prompts", { scope: "client", config: false, type: String, default: "{}" });
}

/** One browser may serve several worlds and users. */
const ownKey = () => `${game.world.id} ${game.user.id}`;

/** @returns {Record<string, Record<string, Memory>>} */
const everyones = () => JSON.parse(game.settings.get(MOD, "prompts"));

/** @returns {Record<string, Memory>} By the card's id. */
export const recall = () => everyones()[ownKey()] ?? {};

/** @param {Record<string, Memory>} memories All that is to be kept. */
export function remember(memories) {
  const text = JSON.stringify({ ...everyones(), [ownKey()]: memories });
  if (text !== game.settings.get(MOD, "prompts")) game.settings.set(MOD, "prompts", text);
}
