import { DEFAULT_PORT, FIELDS } from "./generated/protocol.mjs";
import { MOD } from "./ids.mjs";
import { Signal } from "./signal.mjs";

export const DEFAULT_ADDRESS = `ws://127.0.0.1:${DEFAULT_PORT}`;
export const SYSTEMS = ["eclipse_phase", "moonlight"];
export const PROFILES = ["quickstart", "core-2", "core-3"];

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

const MOONLIGHT_NUMBERS = /** @type {const} */ (["die_sides", "success_on", "max_helpful_traits"]);

export function registerSettings() {
  registerChoice("system", SYSTEMS);
  registerChoice("profile", PROFILES);
  registerChoice("odds", ["own", "full", "none"]);
  registerChoice("defence", ["roll", "ask"]);
  registerChoice("damage", ["apply", "confirm"]);
  registerChoice("initiative", ["each_turn", "once"]);
  for (const key of MOONLIGHT_NUMBERS) {
    const { min, max, initial } = FIELDS.Moonlight[key];
    registerRule(key, { type: Number, range: { min, max, step: 1 }, default: initial });
  }
  registerChoice("cooperation", ["helper_die", "sum_successes"]);
  registerChoice("condition_stacking", ["sum", "worst"]);
  registerRule("corrections", { config: false, type: Object, default: {} });

  const hidden = { config: false, type: String, default: "" };
  const onChange = () => pairingChanged.send();
  // Players can read world settings, so the code stays in the GM's browser.
  game.settings.register(MOD, "code", { ...hidden, scope: "client", onChange });
  game.settings.register(MOD, "address", { ...hidden, scope: "client", default: DEFAULT_ADDRESS, onChange });
  game.settings.register(MOD, "bridge", { ...hidden, scope: "world", onChange });
  // The last completed outcome. It is backed up with the world, which tells the journal where it stands.
  game.settings.register(MOD, "head", { ...hidden, scope: "world" });
}

/** @returns {Wire.Table} */
export function tableChoices() {
  return /** @type {Wire.Table} */ ({
    profile: game.settings.get(MOD, "profile"),
    odds: game.settings.get(MOD, "odds"),
    defence: game.settings.get(MOD, "defence"),
    damage: game.settings.get(MOD, "damage"),
    initiative: game.settings.get(MOD, "initiative"),
    moonlight: {
      ...Object.fromEntries(MOONLIGHT_NUMBERS.map((key) => [key, game.settings.get(MOD, key)])),
      cooperation: game.settings.get(MOD, "cooperation"),
      condition_stacking: game.settings.get(MOD, "condition_stacking"),
      corrections: game.settings.get(MOD, "corrections"),
    },
  });
}
