import { ARMOR, CHARACTER, MORPH, NPC, WEAPON } from "../ids.mjs";
import { BARS, withBridge } from "./actor.mjs";
import { CharacterData } from "./character.mjs";
import { registerStatuses } from "./conditions.mjs";
import { ArmorData, MorphData, WeaponData } from "./items.mjs";

export function registerDocuments() {
  const bars = { bar: [...Object.keys(BARS), "moxie"], value: [] };
  Object.assign(CONFIG.Actor.dataModels, { [CHARACTER]: CharacterData, [NPC]: CharacterData });
  Object.assign(CONFIG.Actor.trackableAttributes, { [CHARACTER]: bars, [NPC]: bars });
  Object.assign(CONFIG.Item.dataModels, { [MORPH]: MorphData, [ARMOR]: ArmorData, [WEAPON]: WeaponData });
  CONFIG.Actor.documentClass = /** @type {any} */ (withBridge(CONFIG.Actor.documentClass));
  registerStatuses();
}
