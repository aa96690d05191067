// Every difference between Foundry 13 and 14 is in this file. The declarations are 13's, hence the casts.

const isModern = () => game.release.generation >= 14;

/** @type {Record<string, Wire.Card["mode"]>} */
const MODES = {
  gmroll: "gm",
  blindroll: "blind",
  selfroll: "self",
  gm: "gm",
  blind: "blind",
  self: "self",
};

/**
 * The roll mode chosen under this user's chat box. Any other, such as "in character", is public.
 * @returns {Wire.Card["mode"]}
 */
export function currentMode() {
  const setting = /** @type {"rollMode"} */ (isModern() ? "messageMode" : "rollMode");
  return MODES[String(game.settings.get("core", setting))] ?? "public";
}

/**
 * The part of an update that removes a key.
 * @param {string[]} path
 * @returns {Record<string, unknown>}
 */
export function deletion(path) {
  if (isModern()) return { [path.join(".")]: /** @type {any} */ (globalThis)._del };
  return { [[...path.slice(0, -1), `-=${path.at(-1)}`].join(".")]: null };
}
