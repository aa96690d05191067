import { TURN_SECONDS } from "../../game-data/eclipse-phase.mjs";
import { ARMOR, CHARACTER, HOST, NPC } from "../core/ids.mjs";
import { currentGame } from "../core/registry.mjs";
import { rulesChanged } from "../core/settings.mjs";
import { withPhases } from "../games/eclipse-phase/initiative/combat.mjs";
import { BARS, withBridge } from "../games/eclipse-phase/models/actor.mjs";
import { CharacterData } from "../games/eclipse-phase/models/character.mjs";
import { hideLookalikeStatuses, registerStatuses } from "../games/eclipse-phase/models/conditions.mjs";
import { ITEM_MODELS } from "../games/eclipse-phase/models/items.mjs";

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

export function registerDocuments() {
  const bars = { bar: [...Object.keys(BARS), "moxie"], value: [] };
  Object.assign(CONFIG.Actor.dataModels, { [CHARACTER]: CharacterData, [NPC]: CharacterData });
  offerBars({ [CHARACTER]: bars, [NPC]: bars });
  Object.assign(CONFIG.Item.dataModels, ITEM_MODELS);
  CONFIG.Actor.documentClass = /** @type {any} */ (withBridge(CONFIG.Actor.documentClass));
  CONFIG.Combat.documentClass = /** @type {any} */ (withPhases(CONFIG.Combat.documentClass));
  if (game.system.id === HOST) {
    // Under another system, these are that system's to choose.
    rulesChanged.listen(chooseDefaultType);
    Object.assign(CONFIG.Item, { defaultType: ARMOR });
    CONFIG.time.roundTime = TURN_SECONDS;
    hideLookalikeStatuses();
  }
  // A system may replace the whole list until then.
  Hooks.once("setup", registerStatuses);
}
