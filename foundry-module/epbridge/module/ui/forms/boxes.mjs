// What number boxes do on screen: they step with the arrow keys, and say what is wrong with their text.

import { tell } from "../../core/i18n.mjs";
import { isElement } from "../../core/markup.mjs";
import { warn } from "../../core/notify.mjs";
import { AMOUNT_BOX, NUMBER_BOX, mistakeOf, readBox, readBoxAsText, written } from "./numbers.mjs";

/** @type {Record<string, number>} */
const STEPS = { ArrowUp: 1, ArrowDown: -1 };

/**
 * Whether a box of a sheet can be read. If not, the user is told why, and it shows its old value again.
 * @param {HTMLInputElement} box
 */
export function isAccepted(box) {
  const mistake = mistakeOf(() => readBoxAsText(box));
  if (!mistake) return true;
  warn(tell(mistake.phrase));
  box.value = box.defaultValue;
  return false;
}

/**
 * The number in a box of a sheet, which is about to be saved.
 * @param {HTMLInputElement} box
 * @returns {number | null | undefined} Null if it is empty; undefined if it is not accepted.
 */
export function takeNumber(box) {
  if (!isAccepted(box)) return undefined;
  const number = readBox(box);
  // From here on it is no longer being typed, so a redraw may show what was really stored.
  box.value = box.defaultValue = number === null ? "" : written(number);
  if (box.dataset.from) box.dataset.from = String(number ?? 0);
  return number;
}

/**
 * The first box of a form that cannot be read, and why.
 * @param {Element} form
 * @returns {{box: HTMLInputElement, mistake: import("../../core/i18n.mjs").Refusal} | undefined}
 */
export function firstMistake(form) {
  const boxes = /** @type {HTMLInputElement[]} */ ([
    ...form.querySelectorAll(`${NUMBER_BOX}, ${AMOUNT_BOX}`),
  ]);
  return boxes.flatMap((box) => {
    const mistake = mistakeOf(() => readBoxAsText(box));
    return mistake ? { box, mistake } : [];
  })[0];
}

/** @param {KeyboardEvent} event */
export function stepWithArrows(event) {
  if (!STEPS[event.key] || !isElement(event.target, NUMBER_BOX)) return;
  const box = /** @type {HTMLInputElement} */ (event.target);
  const before = box.value;
  if (before.trim() && mistakeOf(() => readBox(box))) return;
  event.preventDefault();
  const now = before.trim() ? Number(readBox(box)) : Number(box.placeholder) || 0;
  const next = Number((now + STEPS[event.key]).toFixed(6));
  box.value = `${box.dataset.from && next < 0 ? "=" : ""}${written(next)}`;
  if (mistakeOf(() => readBox(box))) box.value = before;
  else for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
}
