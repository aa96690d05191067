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
  game.settings.register(MOD, "prompts", { scope: "client", config: false, type: Object, default: {} });
}

/** One browser may serve several worlds and users. */
const ownKey = () => `${game.world.id} ${game.user.id}`;

/** @type {Record<string, Memory> | undefined} This tab's copy, which need not wait for the setting's write. */
let own;

/** @returns {Record<string, Memory>} By the card's id. */
export const recall = () => (own ??= game.settings.get(MOD, "prompts")[ownKey()] ?? {});

/** @param {Record<string, Memory>} memories All that is to be kept. */
export function remember(memories) {
  if (JSON.stringify(memories) === JSON.stringify(recall())) return;
  own = memories;
  game.settings.set(MOD, "prompts", { ...game.settings.get(MOD, "prompts"), [ownKey()]: memories });
}
