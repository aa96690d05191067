import { TURN_SECONDS } from "../../../../game-data/eclipse-phase.mjs";
import { HOST } from "../../../core/ids.mjs";
import { offerBars } from "../../../documents/register.mjs";
import { ARMOR, CHARACTER, NPC } from "../ids.mjs";
import { withPhases } from "../initiative/combat.mjs";
import { BARS, withBridge } from "./actor.mjs";
import { CharacterData } from "./character.mjs";
import { hideLookalikeStatuses, registerStatuses } from "./conditions.mjs";
import { ITEM_MODELS } from "./items.mjs";

export function registerModels() {
  const bars = { bar: [...Object.keys(BARS), "moxie"], value: [] };
  Object.assign(CONFIG.Actor.dataModels, { [CHARACTER]: CharacterData, [NPC]: CharacterData });
  offerBars({ [CHARACTER]: bars, [NPC]: bars });
  Object.assign(CONFIG.Item.dataModels, ITEM_MODELS);
  CONFIG.Actor.documentClass = /** @type {any} */ (withBridge(CONFIG.Actor.documentClass));
  CONFIG.Combat.documentClass = /** @type {any} */ (withPhases(CONFIG.Combat.documentClass));
  if (game.system.id === HOST) {
    // Under another system, these are that system's to choose.
    Object.assign(CONFIG.Item, { defaultType: ARMOR });
    CONFIG.time.roundTime = TURN_SECONDS;
    hideLookalikeStatuses();
  }
  // A system may replace the whole list until then.
  Hooks.once("setup", registerStatuses);
}
