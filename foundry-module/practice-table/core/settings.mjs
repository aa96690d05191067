// Models `game.settings`. World settings are stored on the server, and client settings in the browser.

import { DataField } from "../data/fields.mjs";
import { request } from "./connection.mjs";
import { announce, guarded } from "./events.mjs";
import { Hooks } from "./hooks.mjs";
import { deepClone } from "./objects.mjs";
import { setup } from "./setup.mjs";
import { NotModelled, strict } from "./strict.mjs";

/** A prefix for this seat's client settings, since the demo's frames share one `localStorage`. */
const namespace = setup.seat ? `seat${setup.seat.number}:` : "";

/** World settings as JSON text, by full key. */
const stored = new Map();

function find(scope, key) {
  const setting = settings.settings.get(`${scope}.${key}`);
  if (!setting) throw new Error(`"${scope}.${key}" is not a registered game setting.`);
  return setting;
}

function read({ id, scope }) {
  return (scope === "world" ? stored.get(id) : localStorage.getItem(namespace + id)) ?? null;
}

function cast({ type }, value) {
  if (type instanceof DataField) return type.clean(value);
  return value !== null && [String, Number, Boolean].includes(type) ? type(value) : value;
}

function notify(setting, options, userId) {
  guarded(() => setting.onChange?.(settings.get(setting.namespace, setting.key), options, userId));
  announce("setting", setting.id);
}

export const settings = strict("game.settings", {
  settings: new Map(),
  menus: new Map(),

  register(scope, key, config) {
    const id = `${scope}.${key}`;
    const setting = { scope: "client", ...config, id, namespace: scope, key };
    if (!["client", "world"].includes(setting.scope)) throw new NotModelled(`${setting.scope} settings`);
    setting.default ??= setting.type instanceof DataField ? setting.type.getInitialValue() : null;
    settings.settings.set(id, setting);
  },

  registerMenu(scope, key, config) {
    if (!(config.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      throw new Error("A settings menu's type must be a subclass of ApplicationV2.");
    }
    settings.menus.set(`${scope}.${key}`, { ...config, namespace: scope, key: `${scope}.${key}` });
  },

  get(scope, key) {
    const setting = find(scope, key);
    const text = read(setting);
    return cast(setting, text === null ? deepClone(setting.default) : JSON.parse(text));
  },

  async set(scope, key, value = find(scope, key).default, options = {}) {
    const setting = find(scope, key);
    if (setting.type instanceof DataField) {
      value = setting.type.clean(value);
      const failure = setting.type.validate(value);
      if (failure) throw new Error(`${setting.id}: ${failure}`);
    }
    if (setting.scope === "world" && !game.ready) {
      throw new Error("A world setting cannot be set before the game is ready.");
    }
    if (JSON.stringify(value) === read(setting)) return value;
    if (setting.scope === "world") {
      const data = [{ _id: setting.id, value }];
      const write = { action: "update", type: "Setting", parent: null, data, options };
      await request({ kind: "write", write }, receiveSettings);
    } else {
      storeClientSetting(setting.id, value);
      notify(setting, options);
      Hooks.callAll("clientSettingChanged", setting.id, value, options);
    }
    return value;
  },
});

/**
 * @param {string} id
 * @param {unknown} value
 */
export function storeClientSetting(id, value) {
  localStorage.setItem(namespace + id, JSON.stringify(value));
}

/** @param {Record<string, unknown>} values */
export function loadWorldSettings(values) {
  for (const [id, value] of Object.entries(values)) stored.set(id, JSON.stringify(value));
}

/** @param {{data: {_id: string, value: unknown}[], options: object, user: string}} written */
export function receiveSettings({ data, options, user }) {
  for (const { _id: key, value } of data) {
    const created = !stored.has(key);
    stored.set(key, JSON.stringify(value));
    if (settings.settings.has(key)) notify(settings.settings.get(key), options, user);
    const setting = strict("Setting", { key, value });
    if (created) Hooks.callAll("createSetting", setting, options, user);
    else Hooks.callAll("updateSetting", setting, { value: stored.get(key) }, options, user);
  }
}
