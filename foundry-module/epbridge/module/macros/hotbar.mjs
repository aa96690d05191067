// Makes a macro of a skill or weapon that is dragged from a sheet to the hotbar.

import { MOD, iconPath } from "../core/ids.mjs";

/** @import { Dragged } from "../games/eclipse-phase/sheet/drag.mjs" */

/**
 * @param {Dragged} dragged
 * @param {number} slot
 */
async function assign({ call, what, name, actor }, slot) {
  const [method, icon] = call === "attack" ? ["attack", "attack"] : ["roll", "test"];
  const values = [what, { actor }].map((value) => JSON.stringify(value)).join(", ");
  const command = `game.modules.get("${MOD}").api.${method}(${values});`;
  const made = game.macros.find((macro) => macro.isAuthor && macro.command === command);
  const macro = made ?? (await Macro.create({ name, type: "script", command, img: iconPath(icon) }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

/**
 * @param {unknown} _hotbar
 * @param {any} data
 * @param {number | string} slot
 * @returns {false | void} False keeps Foundry from handling the drop. It does not wait for a promise.
 */
export function dropOnHotbar(_hotbar, data, slot) {
  if (data?.type !== MOD) return;
  assign(data, Number(slot));
  return false;
}
