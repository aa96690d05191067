// An actor's sheet in a compendium, where it can be read and edited, but not played.

import { t } from "../core/i18n.mjs";
import { html } from "../core/markup.mjs";

/** @param {Actor.Implementation} actor */
export const compendiumNotice = ({ pack }) =>
  pack && html`<p class="ep-hint ep-packed" role="note">${t("compendium.not_playable")}</p>`;

/**
 * Disables a sheet's buttons that would start an action, if it is a compendium's. Call it after each render.
 * @param {{actor: Actor.Implementation, element: HTMLElement}} sheet
 * @param {string} selector
 */
export function disablePlay({ actor, element }, selector) {
  if (!actor.pack) return;
  for (const button of element.querySelectorAll(`.window-content :is(${selector})`))
    button.toggleAttribute("disabled", true);
}
