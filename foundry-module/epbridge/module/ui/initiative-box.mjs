// Reads what is typed in the tracker's initiative boxes with our number reader, which accepts "4,5" and "+2".

import { t, tell } from "../core/i18n.mjs";
import { warn } from "../core/notify.mjs";
import { TRACKERS, isPlayable } from "../core/registry.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import { mistakeOf, readNumber } from "./forms/numbers.mjs";

/** @type {WeakMap<EventTarget, Combatant.Implementation>} */
const owners = new WeakMap();

/**
 * @param {string} text
 * @param {number | null} score The current score, to which "+2" or "-2" is added.
 * @returns {number | null} An empty box clears the score.
 */
function scoreOf(text, score) {
  if (!text.trim()) return null;
  const bounds = { ...FIELDS.Combatant.initiative, from: score ?? 0 };
  return Number(readNumber(text, t("number.initiative"), { ...bounds, step: "any" }).toFixed(6));
}

/** @param {Event} event */
function readInitiative(event) {
  const box = /** @type {HTMLInputElement} */ (event.target);
  const combatant = owners.get(box);
  if (!combatant) return;
  event.stopImmediatePropagation();
  const mistake = mistakeOf(() => {
    const initiative = scoreOf(box.value, combatant.initiative);
    // Reset the box by hand: an unchanged score brings no redraw, so "+0" would stay in it.
    if (initiative === combatant.initiative) box.value = box.defaultValue;
    else combatant.update({ initiative });
  });
  if (!mistake) return;
  warn(tell(mistake.phrase));
  box.value = box.defaultValue;
}

/**
 * @param {{viewed: Combat.Implementation | null}} application
 * @param {HTMLElement} tracker Already given to `preserveInput`.
 */
export function readInitiatives({ viewed: combat }, tracker) {
  if (!combat) return;
  const isOurs = TRACKERS.some(({ runs }) => runs(combat));
  for (const row of tracker.querySelectorAll("li")) {
    const combatant = combat.combatants.get(row.dataset.combatantId ?? "");
    const box = /** @type {HTMLInputElement | null} */ (row.querySelector("input.initiative-input"));
    if (!combatant || !box || !(isOurs || isPlayable(combatant.actor))) continue;
    // A browser's number box drops a comma before anything can read it.
    box.type = "text";
    owners.set(box, combatant);
  }
  tracker.addEventListener("change", readInitiative, true);
}
