// The sidebar's settings tab.

import { keybindings, modifiersOf } from "../client/keybindings.mjs";
import { listen } from "../core/events.mjs";
import { h, redraw } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { BooleanField, NumberField } from "../data/fields.mjs";

function localize(key) {
  return game.i18n.localize(key ?? "");
}

function control({ id, namespace, key, type, choices = type?.choices, range, requiresReload }) {
  const value = game.settings.get(namespace, key);
  const onchange = async ({ target }) => {
    await game.settings.set(namespace, key, target.type === "checkbox" ? target.checked : read(target.value));
    if (requiresReload) location.reload();
  };
  const read = type === Number || type instanceof NumberField ? Number : String;
  const attributes = { id: `setting-${id}`, name: id, "data-key": id, onchange };
  if (choices) {
    const option = ([choice, label]) =>
      h("option", { value: choice, selected: choice === String(value) }, localize(label));
    return h("select", attributes, Object.entries(choices).map(option));
  }
  if (type === Boolean || type instanceof BooleanField)
    return h("input", { ...attributes, type: "checkbox", checked: value });
  return h("input", { ...attributes, ...range, type: read === Number ? "number" : "text", value });
}

function settingRow(setting) {
  const label = h("label", { for: `setting-${setting.id}` }, localize(setting.name ?? setting.id));
  return h(
    "div.form-group",
    {},
    label,
    control(setting),
    setting.hint && h("p.hint", {}, localize(setting.hint)),
  );
}

function menuRow({ key, label, hint, type: Menu }) {
  const open = h(
    "button",
    { "data-key": key, onclick: () => new Menu().render({ force: true }) },
    localize(label),
  );
  return h("div.form-group", {}, open, hint && h("p.hint", {}, localize(hint)));
}

/** A box that shows an action's key, and takes the next one pressed in it. */
function keyRow([id, { namespace, name }]) {
  const action = id.slice(namespace.length + 1);
  const shown = keybindings
    .get(namespace, action)
    .map(({ key, modifiers }) => [...modifiers, key.replace("Key", "")].join("+"));
  const onkeydown = (event) => {
    if (["Alt", "Control", "Shift", "Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    keybindings.set(namespace, action, [{ key: event.code, modifiers: modifiersOf(event) }]);
    event.target.value = [...modifiersOf(event), event.code.replace("Key", "")].join("+");
  };
  const box = h("input", {
    id: `key-${id}`,
    type: "text",
    readonly: true,
    value: shown.join(", "),
    onkeydown,
  });
  return h("div.form-group", {}, h("label", { for: box.id }, localize(name)), box);
}

function keysSection() {
  const rows = [...keybindings.actions].filter(
    ([, { name, restricted }]) => name && (game.user.isGM || !restricted),
  );
  return (
    rows.length > 0 && h("fieldset.standard-form", {}, h("legend", {}, t("Settings.Keys")), rows.map(keyRow))
  );
}

function section({ id, title }) {
  const trusted = game.user.can("SETTINGS_MODIFY");
  const own = (registry) => [...registry.values()].filter(({ namespace }) => namespace === id);
  const rows = [
    ...own(game.settings.menus)
      .filter(({ restricted }) => trusted || !restricted)
      .map(menuRow),
    ...own(game.settings.settings)
      .filter(({ config, scope }) => config && (trusted || scope === "client"))
      .map(settingRow),
  ];
  return rows.length > 0 && h("fieldset.standard-form", {}, h("legend", {}, title), rows);
}

/** @param {HTMLElement} panel */
export function showSettings(panel) {
  const packages = [...game.modules, game.system, { id: "core", title: t("Settings.Core") }];
  const draw = () => redraw(panel, packages.map(section), keysSection());
  listen("setting", (id) => game.settings.settings.get(id)?.config && draw());
  listen("tab", (tab) => tab === "settings" && draw());
}
