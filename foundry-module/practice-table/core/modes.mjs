/**
 * Models roll modes, which decide who sees a roll. The setting and its values changed names in generation 14.
 */

import { setup } from "./setup.mjs";

export const MODE_SETTING = setup.generation >= 14 ? "messageMode" : "rollMode";

/** Each mode's name in this generation. */
export const MODES = Object.fromEntries(
  ["public", "gm", "blind", "self"].map((mode) => [mode, setup.generation >= 14 ? mode : `${mode}roll`]),
);

/**
 * Set a message's recipients according to a mode. "Self" means the user who calls this.
 * @param {object} data
 * @param {string} [mode]
 * @returns {object} The same data.
 */
export function applyMode(data, mode = game.settings.get("core", MODE_SETTING)) {
  const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
  const whisper = { [MODES.public]: [], [MODES.gm]: gms, [MODES.blind]: gms, [MODES.self]: [game.user.id] };
  if (!(mode in whisper)) throw new Error(`"${mode}" is not a ${MODE_SETTING} of this generation.`);
  return Object.assign(data, { whisper: whisper[mode], blind: mode === MODES.blind });
}
