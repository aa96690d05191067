export const MOD = "epbridge";
export const HOST = "epbridge-host";

export const moduleVersion = () => game.modules.get(MOD).version;

/** @param {string} name */
export const iconPath = (name) => `modules/${MOD}/icons/${name}.svg`;
