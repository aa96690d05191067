// Makes text that is entered twice running in one box count twice, such as "+5" and then "+5".
//
// After the first, we put the new total in the box. Firefox does not notice that, finds the second text the
// same as the first, and sends no change event.

import { isElement } from "../core/markup.mjs";

/** @type {WeakMap<EventTarget, string>} What each box held at its last change event. */
const lastEntered = new WeakMap();
/** @type {WeakMap<EventTarget, string>} What it held when the user began to type, until the next change. */
const typedOver = new WeakMap();

/** @param {Event} event */
const boxOf = ({ target }) => (isElement(target, "input") ? /** @type {HTMLInputElement} */ (target) : null);

/** @param {Event} event */
function noteChange(event) {
  const box = boxOf(event);
  if (!box) return;
  lastEntered.set(box, box.value);
  typedOver.delete(box);
}

/** @param {Event} event */
function noteTyping(event) {
  const box = boxOf(event);
  if (!box || typedOver.has(box)) return;
  typedOver.set(box, box.value);
  // On the whole page, so that it comes before any listener that changes the text or stops the event.
  box.ownerDocument.addEventListener("change", noteChange, true);
}

/**
 * By the time Enter is released or the box is left, the browser has sent its own change event, if any.
 * @param {Event} event
 */
function changeIfRepeated(event) {
  const box = boxOf(event);
  if (!box || (event.type === "keyup" && /** @type {KeyboardEvent} */ (event).key !== "Enter")) return;
  const isEdited = typedOver.has(box) && typedOver.get(box) !== box.value;
  typedOver.delete(box);
  if (isEdited && lastEntered.get(box) === box.value)
    box.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {HTMLElement} element Holds boxes whose text is replaced once it has been entered. */
export function countRepeatedText(element) {
  element.addEventListener("beforeinput", noteTyping, true);
  element.addEventListener("keyup", changeIfRepeated, true);
  element.addEventListener("focusout", changeIfRepeated, true);
}
