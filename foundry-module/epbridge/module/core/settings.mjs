import { DEFAULT_PORT } from "../generated/protocol.mjs";
import { MOD } from "./ids.mjs";
import { GAMES } from "./registry.mjs";
import { Signal } from "./signal.mjs";

/** @param {{choices: string[], initial: string}} field */
export const defaultFirst = ({ choices, initial }) => [...new Set([initial, ...choices])];

export const DEFAULT_ADDRESS = `ws://127.0.0.1:${DEFAULT_PORT}`;

export const pairingChanged = new Signal();
export const rulesChanged = new Signal();

/**
 * @param {string} key
 * @param {object} options
 */
export function registerRule(key, options) {
  game.settings.register(MOD, /** @type {any} */ (key), {
    name: `EPBRIDGE.settings.${key}.name`,
    hint: `EPBRIDGE.settings.${key}.hint`,
    scope: "world",
    config: true,
    onChange: () => rulesChanged.send(),
    ...options,
  });
}

/**
 * @param {string} key
 * @param {string[]} values The first is the default.
 */
function registerChoice(key, values) {
  const choices = Object.fromEntries(values.map((value) => [value, `EPBRIDGE.settings.${key}.${value}`]));
  registerRule(key, { type: String, choices, default: values[0] });
}

/** @param {Record<string, any>} fields One setting for each, with the protocol's choices or range. */
export function registerRules(fields) {
  for (const [key, field] of Object.entries(fields)) {
    const { choices, min, max, initial } = field;
    if (choices) registerChoice(key, defaultFirst(field));
    else registerRule(key, { type: Number, range: { min, max, step: 1 }, default: initial });
  }
}

export function registerSettings() {
  registerChoice(
    "system",
    GAMES.map(({ id }) => id),
  );
  for (const each of GAMES) each.registerSettings();

  const hidden = { config: false, type: String, default: "" };
  const onChange = () => pairingChanged.send();
  // Players can read world settings, so the code stays in the GM's browser.
  game.settings.register(MOD, "code", { ...hidden, scope: "client", onChange });
  game.settings.register(MOD, "address", { ...hidden, scope: "client", default: DEFAULT_ADDRESS, onChange });
  game.settings.register(MOD, "bridge", { ...hidden, scope: "world", onChange });
  // The last completed outcome. It is backed up with the world, which tells the journal where it stands.
  game.settings.register(MOD, "head", { ...hidden, scope: "world" });
  game.settings.register(MOD, "last_outcome", { ...hidden, scope: "world" });
}

/**
 * The values of the settings that `registerRules` made from these fields.
 * @param {object} fields
 */
export const chosenRules = (fields) =>
  Object.fromEntries(
    Object.keys(fields).map((key) => [key, game.settings.get(MOD, /** @type {any} */ (key))]),
  );

/** @returns {Wire.WorldSettings} */
export const worldSettings = () => Object.assign({}, ...GAMES.map((each) => each.settings()));
