// Registers the module's settings with Foundry, and reads the world's choice of rules.

import { DEFAULT_PORT } from "../generated/protocol.mjs";
import { MOD } from "./ids.mjs";
import { GAMES } from "./registry.mjs";
import { Signal } from "./signal.mjs";

/**
 * A field's choices, with its default moved to the front.
 * @param {{choices: string[], initial: string}} field
 */
export const defaultFirst = ({ choices, initial }) => [...new Set([initial, ...choices])];

export const DEFAULT_ADDRESS = `ws://127.0.0.1:${DEFAULT_PORT}`;

/** Sent when the pairing code, the bridge's address or the world's bridge changes. */
export const pairingChanged = new Signal();
/** Sent when one of the world's rule settings changes. */
export const rulesChanged = new Signal();

/**
 * Registers a world setting that the rules depend on.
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

/**
 * Registers one rule setting for each of the protocol's fields, with that field's choices or range.
 * @param {Record<string, any>} fields
 */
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
  // The head is the id of the last outcome applied to this world. It is in the world's backups, so after a
  // restore the bridge can tell which of its journal's entries the world has seen.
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

/**
 * The rule settings of every game, as the bridge reads them.
 * @returns {Wire.WorldSettings}
 */
export const worldSettings = () => Object.assign({}, ...GAMES.map((each) => each.settings()));
