// Greys a button from its click until the relay's answer. A button is known by its control, a string that
// stays the same when it is redrawn.

import { inEveryWindow } from "../core/compat.mjs";
import { html } from "../core/markup.mjs";
import { isPending, requestsChanged } from "../net/requests.mjs";

/**
 * The control that names one of an actor's buttons.
 * @param {Actor.Implementation} actor
 * @param {string} key Such as a skill's.
 */
export const controlFor = (actor, key) => `${actor.uuid} ${key}`;

/**
 * The attributes that tie a button to its control.
 * @param {string} control
 */
export const sends = (control) =>
  html`data-ep-control="${control}" aria-disabled="${String(isPending(control))}"`;

/** Updates the buttons in place as requests come and go, since only Foundry can redraw a card or the HUD. */
export function greyWhilePending() {
  requestsChanged.listen(() => {
    for (const button of inEveryWindow("button[data-ep-control]")) {
      button.ariaDisabled = String(isPending(String(button.dataset.epControl)));
    }
  });
}
