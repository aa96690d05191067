// The ids of our two Foundry packages, and what follows from them.

export const MOD = "epbridge";
/** The empty game system for a world that has no other. */
export const HOST = "epbridge-host";

export const moduleVersion = () => game.modules.get(MOD).version;

/** @param {string} name */
export const iconPath = (name) => `modules/${MOD}/icons/${name}.svg`;
