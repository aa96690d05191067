// Keeps a user's click, focus and half-typed text through a redraw.
//
// Foundry replaces the whole of a card, the tracker or a token's HUD whenever someone else changes them.
// The browser then drops a click that is under way, and reports half-typed text as if it were finished.

import { t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { isElement } from "../core/markup.mjs";
import { warn } from "../core/notify.mjs";
import { countRepeatedText } from "./repeated-text.mjs";

const PRESSABLE = "button, a, label, summary, [data-action], [type=checkbox], [type=radio]";
const TEXT_BOX = "input:is([type=text], [type=number], :not([type]))";
/** The attributes that identify a control's ancestors, such as its message or its combatant. */
const ANCESTOR_KEYS = ["id", "data-ep-shows", "data-message-id", "data-combatant-id", "data-key", "name"];
/** The attributes that identify the control itself. */
const CONTROL_KEYS = /^(aria-label$|data-(?!ep-control$|from$|tooltip))/;
/** How far the pointer may move, in pixels, during what still counts as a click. */
const CLICK_TOLERANCE = 5;

/**
 * A string that a control shares with its redrawn replacement, and with no other control.
 * @param {Element} control
 */
function signature(control) {
  const own = [...control.attributes].filter(({ name }) => CONTROL_KEYS.test(name)).map(({ value }) => value);
  const marks = [control.nodeName, control.matches("select, textarea") ? "" : control.textContent, ...own];
  for (let part = /** @type {Element | null} */ (control); part; part = part.parentElement)
    for (const name of ANCESTOR_KEYS) marks.push(part.getAttribute(name) ?? "");
  return marks.filter(Boolean).join("\n");
}

/**
 * @template {HTMLElement} Control
 * @param {Control} control
 * @returns {() => Control | undefined} Finds it again, or whatever a redraw has put in its place.
 */
function follow(control) {
  const [page, wanted] = [control.ownerDocument, signature(control)];
  return () => {
    if (control.isConnected) return control;
    const alike = /** @type {Control[]} */ ([...page.querySelectorAll(control.localName)]);
    return alike.find((each) => signature(each) === wanted);
  };
}

/**
 * Follows a press to its release. If the button was redrawn in between, it clicks the replacement.
 * @param {MouseEvent} press
 */
function keepClick(press) {
  const pressed = press.button === 0 && isElement(press.target) && press.target.closest(PRESSABLE);
  if (!isElement(pressed) || pressed.matches(":disabled")) return;
  const [current, over] = [follow(pressed), new AbortController()];
  const [page, options] = [pressed.ownerDocument, { capture: true, signal: over.signal }];

  /** @param {MouseEvent} release */
  function deliver(release) {
    if (over.signal.aborted) return;
    over.abort();
    const { clientX, clientY, detail } = release;
    const control = current();
    const isStill = Math.hypot(clientX - press.clientX, clientY - press.clientY) <= CLICK_TOLERANCE;
    // Sliding off a button is how a user takes a click back.
    if (!isStill && !control?.contains(/** @type {Node} */ (release.target))) return;
    if (control) control.dispatchEvent(new MouseEvent("click", release));
    else if (detail === 1) warn(t("redraw.button_gone"));
  }

  page.addEventListener("click", (click) => click.composedPath().includes(pressed) && over.abort(), options);
  // The browser's own click, if there is one, comes straight after the release.
  page.addEventListener("mouseup", (release) => setTimeout(deliver, 0, release), options);
  page.addEventListener("dragstart", () => over.abort(), options);
}

/** @type {WeakSet<Event>} The change events that we dispatched, which `holdChange` lets through. */
const confirmed = new WeakSet();
/** @type {WeakSet<Element>} The boxes whose text we put back. The browser sends no change event for those. */
const refilled = new WeakSet();
/** @type {WeakMap<Element, string>} What each box held once its last change had been dealt with. */
const entered = new WeakMap();

/**
 * Dispatches a change event a moment later, unless the box has left the page by then. A browser also fires
 * "change" as a box is being removed, and only the delay tells that from a finished edit.
 * @param {Element} box
 */
const changeIfStillThere = (box) =>
  queueMicrotask(() => {
    const change = new Event("change", { bubbles: true, cancelable: true });
    confirmed.add(change);
    if (!box.isConnected) return;
    box.dispatchEvent(change);
    entered.set(box, /** @type {HTMLInputElement} */ (box).value);
  });

/**
 * Stops a text box's change event, and sends it again if it was not caused by a redraw.
 * @param {Event} event
 */
function holdChange(event) {
  if (confirmed.has(event) || !isElement(event.target, TEXT_BOX)) return;
  event.stopImmediatePropagation();
  refilled.delete(event.target);
  changeIfStillThere(event.target);
}

/**
 * Sends the change event for a refilled box, when the user leaves it or presses Enter.
 * @param {Event} event
 */
function finishRefilled(event) {
  const isDone = event.type === "focusout" || /** @type {KeyboardEvent} */ (event).key === "Enter";
  if (isDone && isElement(event.target) && refilled.delete(event.target)) changeIfStillThere(event.target);
}

/**
 * Copies half-typed text and its selection into the box that replaced it.
 * @param {HTMLInputElement} old
 * @param {HTMLInputElement} box
 */
function refill(old, box) {
  const { value, defaultValue, selectionStart, selectionEnd } = old;
  if (value === (entered.get(old) ?? defaultValue)) return;
  // The new box may still be Foundry's number box, which would drop text such as "4,".
  box.type = old.type;
  box.value = value;
  if (selectionStart !== null) box.setSelectionRange(selectionStart, selectionEnd);
  refilled.add(box);
}

/** @type {{control: HTMLElement, current(): HTMLElement | undefined, stop(): void} | undefined} */
let focused;

function restoreFocus() {
  const replacement = focused && !focused.control.isConnected && focused.current();
  if (!focused || !replacement) return;
  const { control, stop } = focused;
  const { activeElement, body } = replacement.ownerDocument;
  stop();
  if (activeElement !== body && activeElement !== replacement) return;
  replacement.focus({ preventScroll: true });
  if (control.matches(TEXT_BOX))
    refill(/** @type {HTMLInputElement} */ (control), /** @type {HTMLInputElement} */ (replacement));
}

/**
 * Watches the focused control, so that its replacement gets the focus after a redraw.
 * @param {FocusEvent} event
 */
function keepFocus({ target: control }) {
  // Foundry may have focused the replacement itself, but without restoring its text.
  restoreFocus();
  focused?.stop();
  // A button that was clicked need not keep the focus: while it does, Foundry ignores its keys.
  if (!isElement(control, "input, select, textarea, :focus-visible")) return;
  const [page, over, redraws] = [
    control.ownerDocument,
    new AbortController(),
    new MutationObserver(restoreFocus),
  ];
  const options = { capture: true, signal: over.signal };
  const stop = () => {
    over.abort();
    redraws.disconnect();
    if (focused?.control === control) focused = undefined;
  };
  // What the user has left, or has closed, must not take the focus when it is next drawn.
  const stopIfLeft = () => page.activeElement === control || stop();
  control.addEventListener("blur", () => queueMicrotask(() => control.isConnected && stopIfLeft()), options);
  page.addEventListener("pointerup", stopIfLeft, options);
  redraws.observe(page, { childList: true, subtree: true });
  focused = { control, current: follow(control), stop };
}

/**
 * Protects the controls inside an element. Call it before any other listener is added there. Calling it again
 * does no harm.
 * @param {HTMLElement} element
 * @param {string} [shows] What it is about, if the same element is used for one thing after another.
 */
export function preserveInput(element, shows) {
  if (shows) element.dataset.epShows = shows;
  element.addEventListener("mousedown", keepClick, true);
  element.addEventListener("focusin", keepFocus, true);
  element.addEventListener("change", holdChange, true);
  element.addEventListener("focusout", finishRefilled, true);
  element.addEventListener("keydown", finishRefilled, true);
  countRepeatedText(element);
}

Hooks.on("renderChatMessageHTML", (message, element) => {
  if (MOD in message.flags) preserveInput(element);
});
Hooks.on("renderCombatTracker", (_, element) => preserveInput(element));
