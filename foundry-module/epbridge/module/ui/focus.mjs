// Lets the keyboard visit one of our panels. Outside a form, Foundry takes Tab and the arrows for its tokens.

import { isElement } from "../core/markup.mjs";

const CONTROLS = "button:enabled, summary, [role=button], input:enabled, select:enabled, textarea:enabled";
/** @type {Record<string, number>} */
const STEPS = { Tab: 1, ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** Ends the visit that is under way. */
let visit = new AbortController();

/** @param {HTMLElement} panel */
const controlsOf = (panel) =>
  /** @type {HTMLElement[]} */ ([...panel.querySelectorAll(CONTROLS)]).filter((each) =>
    each.checkVisibility({ visibilityProperty: true }),
  );

/**
 * @param {HTMLElement} panel
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key is the panel's, and not Foundry's.
 */
function onKey(panel, event) {
  const { key, target, shiftKey, repeat } = event;
  // A box or a list has its own use for the arrows.
  const step = key === "Tab" || !isElement(target, "input, select, textarea") ? STEPS[key] : undefined;
  if (step) {
    const controls = controlsOf(panel);
    const index = controls.indexOf(/** @type {HTMLElement} */ (target)) + (shiftKey ? -step : step);
    controls.at(index % controls.length)?.focus();
  }
  if (step || (repeat && key === "Enter")) event.preventDefault();
  return Boolean(step) || key === "Enter" || key === " ";
}

/**
 * Gives a panel the focus. Tab and the arrows then go round its controls, until Escape leaves it.
 * @param {HTMLElement} panel
 * @param {Element | null} [first] By default, its first control.
 * @param {() => unknown} [onEscape]
 * @returns {boolean} Whether it has any control.
 */
export function takeFocus(panel, first, onEscape) {
  const control = /** @type {HTMLElement | undefined} */ (first ?? controlsOf(panel).at(0));
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  panel.addEventListener("pointerdown", () => visit.abort(), { signal });
  panel.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Escape") {
        /** @type {HTMLElement} */ (event.target).blur();
        onEscape?.();
      }
      if (event.key === "Escape" || onKey(panel, event)) event.stopPropagation();
    },
    { signal },
  );
  control?.focus();
  return control !== undefined;
}
