// What a game may set in Foundry's `CONFIG.Actor` without overriding another system's choices.

import { HOST } from "../core/ids.mjs";
import { currentGame } from "../core/registry.mjs";

export function chooseDefaultType() {
  if (game.system.id === HOST) Object.assign(CONFIG.Actor, { defaultType: currentGame()?.defaultType });
}

/**
 * Lists the attributes that a token's bars can show. If the world's system lists none, nothing is added:
 * Foundry then finds every type's bars by itself, and would stop doing so as soon as one type was listed.
 * @param {Record<string, {bar: string[], value: string[]}>} byType
 */
export function offerBars(byType) {
  const listed = CONFIG.Actor.trackableAttributes;
  if (game.system.id === HOST || Object.keys(listed).length > 0) Object.assign(listed, byType);
}
