// The Actor and Item sub-types that `module.json` declares for Eclipse Phase.

export const CHARACTER = "epbridge.character";
export const NPC = "epbridge.npc";
export const MORPH = "epbridge.morph";
export const ARMOR = "epbridge.armor";
export const WEAPON = "epbridge.weapon";
export const GEAR_ITEM = "epbridge.gear";
