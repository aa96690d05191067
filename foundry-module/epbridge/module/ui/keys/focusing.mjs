// The keys that move the focus: to a window, to the status light, and to the combat tracker.

import { t } from "../../core/i18n.mjs";
import { warn } from "../../core/notify.mjs";
import { takeFocus } from "../focus.mjs";

/** Our window that is in front, or the status light if none is open. */
export function focusWindow() {
  const windows = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll(".epbridge.application:not(.minimized)"),
  ]);
  const front = windows.sort((a, b) => Number(a.style.zIndex) - Number(b.style.zIndex)).at(-1);
  const content = front?.querySelector(".window-content");
  if (!(content instanceof HTMLElement && takeFocus(content))) focusLight();
}

export const focusLight = () =>
  takeFocus(/** @type {HTMLElement} */ (document.getElementById("epbridge-light")));

/** The tracker in view, at our first button if it has one, such as Delay. */
export function focusTracker() {
  const trackers = [...document.querySelectorAll(".combat-tracker-header")].map(
    (header) => header.parentElement,
  );
  const tracker = trackers.find((each) => each?.checkVisibility());
  if (!tracker || !takeFocus(tracker, tracker.querySelector(".epbridge button"))) warn(t("keys.no_tracker"));
}
