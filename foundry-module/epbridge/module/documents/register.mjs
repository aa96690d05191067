// What a game may set in Foundry's `CONFIG.Actor` without overriding another system's choices.

import { HOST } from "../core/ids.mjs";
import { currentGame } from "../core/registry.mjs";

export function chooseDefaultType() {
  if (game.system.id === HOST) Object.assign(CONFIG.Actor, { defaultType: currentGame()?.defaultType });
}

/**
 * Foundry finds the bars of a system that lists none by itself, but only while nobody lists any.
 * @param {Record<string, {bar: string[], value: string[]}>} byType
 */
export function offerBars(byType) {
  const listed = CONFIG.Actor.trackableAttributes;
  if (game.system.id === HOST || Object.keys(listed).length > 0) Object.assign(listed, byType);
}
