export const MOD = "epbridge";
export const HOST = "epbridge-host";
export const CHARACTER = "epbridge.character";
export const NPC = "epbridge.npc";
export const MORPH = "epbridge.morph";
export const ARMOR = "epbridge.armor";
export const WEAPON = "epbridge.weapon";

export const moduleVersion = () => game.modules.get(MOD).version;

/** @param {string} name */
export const iconPath = (name) => `modules/${MOD}/icons/${name}.svg`;
