// The tab for morphs and the figures that follow from them.

import { FIGURES } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { MORPH } from "../ids.mjs";
import { activeMorph, itemsOf, stored } from "../models/character.mjs";
import { figuresView, heading, itemView } from "./parts.mjs";

/**
 * The morphs that are not in use, as they were left.
 * @param {Actor.Implementation} actor
 */
function sparesView(actor) {
  const spares = itemsOf(actor, MORPH).filter(({ id }) => id !== activeMorph(actor)?.id);
  const rows = spares.map(({ id, name }) => {
    const { damage = 0, wounds = 0 } = stored(actor).bodies[String(id)] ?? {};
    const state = damage + wounds > 0 ? t("sleeve.left_with", { damage, wounds }) : t("sleeve.unhurt");
    return html`<li data-key="${id}"><span>${name}</span> <small>${state}</small>
      <button type="button" data-special="resleeve" data-of="${id}">${t("sleeve.open")}</button></li>`;
  });
  const title = t("sleeve.spares");
  return (
    rows.length > 0 &&
    html`<h3 data-key="spares">${title}</h3><ul class="ep-lasting" aria-label="${title}">${rows}</ul>`
  );
}

/** @param {Actor.Implementation} actor */
export function bodyTab(actor) {
  const active = activeMorph(actor);
  const sleeve = (/** @type {Item.Implementation} */ morph) =>
    morph.id === active?.id
      ? html`<b>${t("sheet.active_morph")}</b>`
      : html`<button type="button" data-action="useMorph" data-item="${morph.id}" title="${t("sleeve.no_tests")}">${t("sheet.use_morph")}</button>`;
  return html`${figuresView(actor, FIGURES)}
    <p class="ep-hint">${t("sheet.override_hint")}</p> ${sparesView(actor)}
    ${heading("morphs", MORPH)} ${itemsOf(actor, MORPH).map((morph) => itemView(morph, sleeve(morph)))}`;
}
