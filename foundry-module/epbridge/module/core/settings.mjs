import { DEFAULT_PORT, FIELDS } from "../generated/protocol.mjs";
import { MOD } from "./ids.mjs";
import { Signal } from "./signal.mjs";

/** @param {{choices: string[], initial: string}} field */
const defaultFirst = ({ choices, initial }) => [...new Set([initial, ...choices])];

export const DEFAULT_ADDRESS = `ws://127.0.0.1:${DEFAULT_PORT}`;
export const SYSTEMS = ["eclipse_phase", "moonlight"];
export const PROFILES = defaultFirst(FIELDS.WorldSettings.profile);

export const pairingChanged = new Signal();
export const rulesChanged = new Signal();

/**
 * @param {string} key
 * @param {object} options
 */
function registerRule(key, options) {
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
function registerRules(fields) {
  for (const [key, field] of Object.entries(fields)) {
    const { choices, min, max, initial } = field;
    if (choices) registerChoice(key, defaultFirst(field));
    else registerRule(key, { type: Number, range: { min, max, step: 1 }, default: initial });
  }
}

export function registerSettings() {
  registerChoice("system", SYSTEMS);
  registerRules(FIELDS.WorldSettings);
  registerRules(FIELDS.MoonlightSettings);
  registerRule("corrections", { config: false, type: Object, default: {} });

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

/** @param {object} fields */
const chosen = (fields) =>
  Object.fromEntries(
    Object.keys(fields).map((key) => [key, game.settings.get(MOD, /** @type {any} */ (key))]),
  );

/** @returns {Wire.WorldSettings} */
export function tableChoices() {
  const corrections = /** @type {Wire.Rows} */ (game.settings.get(MOD, "corrections"));
  return { ...chosen(FIELDS.WorldSettings), moonlight: { ...chosen(FIELDS.MoonlightSettings), corrections } };
}
