// A button does nothing more until its click is answered, and is grey meanwhile.

import { inEveryWindow } from "../core/compat.mjs";
import { html } from "../core/markup.mjs";
import { isPending, requestsChanged } from "../net/requests.mjs";

/**
 * The control of one of an actor's buttons.
 * @param {Actor.Implementation} actor
 * @param {string} key Such as a skill's.
 */
export const controlFor = (actor, key) => `${actor.uuid} ${key}`;

/**
 * The attributes of a button whose click is sent as this control.
 * @param {string} control
 */
export const sends = (control) =>
  html`data-ep-control="${control}" aria-disabled="${String(isPending(control))}"`;

/** In place, since Foundry decides when a card or the HUD is drawn again. */
export function greyWhilePending() {
  requestsChanged.listen(() => {
    for (const button of inEveryWindow("button[data-ep-control]")) {
      button.ariaDisabled = String(isPending(String(button.dataset.epControl)));
    }
  });
}
