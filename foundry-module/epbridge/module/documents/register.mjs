import { withPhases } from "../combat/combat.mjs";
import { ARMOR, CHARACTER, HOST, NPC } from "../ids.mjs";
import { rulesChanged } from "../settings.mjs";
import { BARS, withBridge } from "./actor.mjs";
import { CharacterData } from "./character.mjs";
import { hideLookalikeStatuses, registerStatuses } from "./conditions.mjs";
import { ITEM_MODELS } from "./items.mjs";
import { currentGame } from "./kinds.mjs";

export function chooseDefaultType() {
  if (game.system.id === HOST) Object.assign(CONFIG.Actor, { defaultType: currentGame()?.defaultType });
}

export function registerDocuments() {
  const bars = { bar: [...Object.keys(BARS), "moxie"], value: [] };
  Object.assign(CONFIG.Actor.dataModels, { [CHARACTER]: CharacterData, [NPC]: CharacterData });
  Object.assign(CONFIG.Actor.trackableAttributes, { [CHARACTER]: bars, [NPC]: bars });
  Object.assign(CONFIG.Item.dataModels, ITEM_MODELS);
  CONFIG.Actor.documentClass = /** @type {any} */ (withBridge(CONFIG.Actor.documentClass));
  CONFIG.Combat.documentClass = /** @type {any} */ (withPhases(CONFIG.Combat.documentClass));
  if (game.system.id === HOST) {
    // Under another system, these are that system's to choose.
    rulesChanged.listen(chooseDefaultType);
    Object.assign(CONFIG.Item, { defaultType: ARMOR });
    hideLookalikeStatuses();
  }
  registerStatuses();
}
