import { MOD } from "../../../core/ids.mjs";
import { ARMOR, CHARACTER, GEAR_ITEM, MORPH, NPC, WEAPON } from "../ids.mjs";
import { CharacterSheet } from "./character-sheet.mjs";
import { BridgeItemSheet } from "./item-sheet.mjs";

export function registerSheets() {
  const sheets = foundry.applications.apps.DocumentSheetConfig;
  const options = { makeDefault: true, label: "EP Bridge" };
  sheets.registerSheet(Actor, MOD, CharacterSheet, { ...options, types: [CHARACTER, NPC] });
  sheets.registerSheet(Item, MOD, BridgeItemSheet, { ...options, types: [MORPH, ARMOR, WEAPON, GEAR_ITEM] });
}
