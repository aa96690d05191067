// The module's keys, which each user can change in Foundry's controls. None is one that Foundry itself uses,
// and each is at the same place on an AZERTY keyboard.

import { MOD } from "../../core/ids.mjs";
import { currentGame } from "../../core/registry.mjs";
import { focusPrompts } from "../prompts/panel.mjs";
import { cycleTargets, endTurn, openMenu, useShortcut } from "./acting.mjs";
import { focusLight, focusTracker, focusWindow } from "./focusing.mjs";
import { undoLastCard, watchLastCard } from "./undo.mjs";

/**
 * @typedef {object} Key
 * @property {string} key
 * @property {(isShift: boolean) => unknown} run
 * @property {"needed" | "varies"} [shift] Whether Shift is part of the key, or changes what it does.
 * @property {boolean} [gm] Whether only a GM has it.
 */

/** @type {Record<string, Key>} */
const KEYS = {
  attack: { key: "KeyX", shift: "varies", run: (isShift) => useShortcut("attack", isShift) },
  reload: { key: "KeyL", shift: "varies", run: (isShift) => useShortcut("reload", isShift) },
  target: { key: "KeyN", shift: "varies", run: cycleTargets },
  damage: { key: "KeyH", gm: true, run: () => currentGame()?.tokenTools.damage.run() },
  undo: { key: "KeyU", shift: "needed", gm: true, run: undoLastCard },
  end_turn: { key: "KeyO", shift: "needed", run: endTurn },
  prompts: { key: "KeyP", run: focusPrompts },
  menu: { key: "KeyK", run: openMenu },
  tracker: { key: "KeyJ", run: focusTracker },
  window: { key: "KeyI", shift: "varies", run: (isShift) => (isShift ? focusLight() : focusWindow()) },
};

export function registerKeys() {
  watchLastCard();
  const { SHIFT } = foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;
  for (const [name, { key, run, shift, gm = false }] of Object.entries(KEYS)) {
    game.keybindings.register(MOD, name, {
      name: `EPBRIDGE.keys.${name}.name`,
      hint: `EPBRIDGE.keys.${name}.hint`,
      editable: [{ key, modifiers: shift === "needed" ? [SHIFT] : [] }],
      reservedModifiers: shift === "varies" ? [SHIFT] : [],
      restricted: gm,
      onDown({ isShift }) {
        run(isShift);
        return true;
      },
    });
  }
}
