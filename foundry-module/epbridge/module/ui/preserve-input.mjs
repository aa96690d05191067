// Keeps a user's click, focus and half-typed text through a redraw.
//
// Foundry replaces the whole of a card, the tracker or a token's HUD whenever someone else changes them.
// The browser then drops a click that is under way, and reports half-typed text as if it were finished.

import { t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { isElement } from "../core/markup.mjs";
import { warn } from "../core/notify.mjs";

const PRESSABLE = "button, a, label, summary, [data-action], [type=checkbox], [type=radio]";
const TEXT_BOX = "input:is([type=text], [type=number], :not([type]))";
const OF_A_PART = ["id", "data-ep-shows", "data-message-id", "data-combatant-id", "data-key", "name"];
const OF_A_CONTROL = /^(aria-label$|data-(?!ep-control$|from$|tooltip))/;
/** A hand that clicks moves the pointer by up to this many pixels. */
const TREMOR = 5;

/**
 * What a control has in common with its replacement, and with no other control.
 * @param {Element} control
 */
function signature(control) {
  const own = [...control.attributes].filter(({ name }) => OF_A_CONTROL.test(name)).map(({ value }) => value);
  const marks = [control.nodeName, control.matches("select, textarea") ? "" : control.textContent, ...own];
  for (let part = /** @type {Element | null} */ (control); part; part = part.parentElement)
    for (const name of OF_A_PART) marks.push(part.getAttribute(name) ?? "");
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

/** @param {MouseEvent} press */
function keepClick(press) {
  const pressed = press.button === 0 && isElement(press.target) && press.target.closest(PRESSABLE);
  if (!isElement(pressed) || pressed.matches(":disabled")) return;
  const [current, over] = [follow(pressed), new AbortController()];
  const [page, options] = [pressed.ownerDocument, { capture: true, signal: over.signal }];

  /** @param {MouseEvent} release */
  function deliver(release) {
    if (over.signal.aborted) return;
    over.abort();
    const { clientX, clientY, detail, shiftKey, ctrlKey, altKey, metaKey } = release;
    const control = current();
    const isStill = Math.hypot(clientX - press.clientX, clientY - press.clientY) <= TREMOR;
    // Sliding off a button is how a user takes a click back.
    if (!isStill && !control?.contains(/** @type {Node} */ (release.target))) return;
    const click = {
      bubbles: true,
      cancelable: true,
      clientX,
      clientY,
      detail,
      shiftKey,
      ctrlKey,
      altKey,
      metaKey,
    };
    if (control) control.dispatchEvent(new MouseEvent("click", click));
    else if (detail === 1) warn(t("redraw.button_gone"));
  }

  page.addEventListener("click", (click) => click.composedPath().includes(pressed) && over.abort(), options);
  // The browser's own click, if there is one, comes straight after the release.
  page.addEventListener("mouseup", (release) => setTimeout(deliver, 0, release), options);
  page.addEventListener("dragstart", () => over.abort(), options);
}

/** @type {WeakSet<Event>} The changes that are known to be the user's own. */
const meant = new WeakSet();
/** @type {WeakSet<Element>} The boxes whose text was put back, for which the browser sends no change. */
const refilled = new WeakSet();
/** @type {WeakMap<Element, string>} What each box held once its last change had been dealt with. */
const entered = new WeakMap();

/**
 * A box is still in the page when it reports its own removal as a change, and gone a moment later.
 * @param {Element} box
 */
const changeIfStillThere = (box) =>
  queueMicrotask(() => {
    const change = new Event("change", { bubbles: true, cancelable: true });
    meant.add(change);
    if (!box.isConnected) return;
    box.dispatchEvent(change);
    entered.set(box, /** @type {HTMLInputElement} */ (box).value);
  });

/** @param {Event} event */
function holdChange(event) {
  if (meant.has(event) || !isElement(event.target, TEXT_BOX)) return;
  event.stopImmediatePropagation();
  refilled.delete(event.target);
  changeIfStillThere(event.target);
}

/** @param {Event} event */
function finishRefilled(event) {
  const isDone = event.type === "focusout" || /** @type {KeyboardEvent} */ (event).key === "Enter";
  if (isDone && isElement(event.target) && refilled.delete(event.target)) changeIfStillThere(event.target);
}

/**
 * @param {HTMLInputElement} old
 * @param {HTMLInputElement} box
 */
function refill(old, box) {
  const { value, defaultValue, selectionStart, selectionEnd } = old;
  if (value === (entered.get(old) ?? defaultValue)) return;
  // Foundry may draw a box that we turn into a text box, and until then it would drop "4,".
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

/** @param {FocusEvent} event */
function keepFocus({ target: control }) {
  // Foundry may be giving the focus to a replacement itself, without its text.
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
 * Call it before any other listener is put on the element. Calling it again does no harm.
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
}

Hooks.on("renderChatMessageHTML", (message, element) => {
  if (MOD in message.flags) preserveInput(element);
});
Hooks.on("renderCombatTracker", (_, element) => preserveInput(element));
