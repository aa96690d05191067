import { DEFAULT_PORT, FIELDS } from "./generated/protocol.mjs";
import { MOD } from "./ids.mjs";
import { Signal } from "./signal.mjs";

export const DEFAULT_ADDRESS = `ws://127.0.0.1:${DEFAULT_PORT}`;
export const PROFILES = ["quickstart", "core-2", "core-3"];

export const pairingChanged = new Signal();
export const rulesChanged = new Signal();

/**
 * @param {keyof Wire.Table} key
 * @param {string[]} values
 */
function registerChoice(key, values) {
  game.settings.register(MOD, key, {
    name: `EPBRIDGE.settings.${key}.name`,
    hint: `EPBRIDGE.settings.${key}.hint`,
    scope: "world",
    config: true,
    type: String,
    choices: Object.fromEntries(values.map((value) => [value, `EPBRIDGE.settings.${key}.${value}`])),
    default: FIELDS.Table[key].initial,
    onChange: () => rulesChanged.send(),
  });
}

export function registerSettings() {
  registerChoice("profile", PROFILES);
  registerChoice("odds", ["own", "full", "none"]);
  registerChoice("defence", ["roll", "ask"]);
  registerChoice("damage", ["apply", "confirm"]);
  registerChoice("initiative", ["each_turn", "once"]);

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
  });
}
