// Models `game.keybindings`, with the two of Foundry's own keys that select tokens.

import { guarded } from "../core/events.mjs";
import { settings } from "../core/settings.mjs";
import { strict } from "../core/strict.mjs";

export const MODIFIER_KEYS = { ALT: "Alt", CONTROL: "Control", SHIFT: "Shift" };
const MODIFIERS = { Alt: "altKey", Control: "ctrlKey", Shift: "shiftKey" };

let isStarted = false;

export const keybindings = strict("game.keybindings", {
  actions: new Map(),

  register(namespace, action, config) {
    if (isStarted) throw new Error("You cannot register a keybinding after the init hook.");
    keybindings.actions.set(`${namespace}.${action}`, {
      editable: [],
      reservedModifiers: [],
      ...config,
      namespace,
    });
  },

  get(namespace, action) {
    const id = `${namespace}.${action}`;
    const { editable } = keybindings.actions.get(id);
    return (settings.get("core", "keybindings")[id] ?? editable).map((each) => ({ modifiers: [], ...each }));
  },

  async set(namespace, action, bindings) {
    const id = `${namespace}.${action}`;
    await settings.set("core", "keybindings", { ...settings.get("core", "keybindings"), [id]: bindings });
  },
});

/**
 * @param {KeyboardEvent} event
 * @returns {string[]}
 */
export const modifiersOf = (event) => Object.keys(MODIFIERS).filter((name) => event[MODIFIERS[name]]);

/** Whether keys belong to the focused element. A button outside a form does not even get Tab. */
function hasFocus() {
  const element = document.activeElement;
  const { keyboardFocus } = element.dataset;
  if (keyboardFocus !== undefined) return keyboardFocus !== "false";
  return element.isContentEditable || element.matches("input, select, textarea, form button");
}

function onKey(event) {
  if (hasFocus()) return;
  const held = modifiersOf(event);
  const context = { event, key: event.code, modifiers: held, isShift: event.shiftKey, repeat: event.repeat };
  for (const [id, { namespace, restricted, repeat, reservedModifiers, onDown }] of keybindings.actions) {
    const pressed = held.filter((name) => !reservedModifiers.includes(name));
    const fits = ({ key, modifiers }) =>
      key === event.code && String(modifiers.toSorted()) === String(pressed);
    if ((restricted && !game.user.isGM) || (event.repeat && !repeat)) continue;
    if (
      keybindings.get(namespace, id.slice(namespace.length + 1)).some(fits) &&
      guarded(() => onDown(context))
    )
      return event.preventDefault();
  }
}

const selectable = () => canvas.tokens.placeables.filter(({ isOwner, visible }) => isOwner && visible);

function cycleTokens({ isShift }) {
  const tokens = isShift ? selectable().reverse() : selectable();
  tokens[(tokens.indexOf(canvas.tokens.controlled[0]) + 1) % tokens.length]?.control();
  return canvas.ready;
}

function selectAll() {
  for (const token of selectable()) token.control({ releaseOthers: false });
  return canvas.ready;
}

/** Call before `init`. */
export function registerCoreKeys() {
  settings.register("core", "keybindings", { type: Object, default: {} });
  keybindings.register("core", "cycleView", {
    editable: [{ key: "Tab" }],
    reservedModifiers: ["Shift"],
    onDown: cycleTokens,
  });
  keybindings.register("core", "selectAll", {
    editable: [{ key: "KeyA", modifiers: ["Control"] }],
    onDown: selectAll,
  });
  game.keybindings = keybindings;
}

/** Call after `setup`. */
export function listenToKeys() {
  isStarted = true;
  addEventListener("keydown", onKey);
}
