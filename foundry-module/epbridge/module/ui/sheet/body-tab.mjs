// The tab for morphs and the figures that follow from them.

import { FIGURES, activeMorph, itemsOf, stored } from "../../documents/character.mjs";
import { MORPH } from "../../ids.mjs";
import { t } from "../../words.mjs";
import { html } from "../markup.mjs";
import { termsAsText } from "../report.mjs";
import { overrideBox } from "./ego-tab.mjs";
import { itemFields } from "./item-fields.mjs";

/** @import { Piece } from "../markup.mjs" */

/**
 * @param {Item.Implementation} item
 * @param {Piece} use The control that puts it in use.
 */
export const itemView = (
  item,
  use,
) => html`<section class="ep-item" data-key="${item.id}" aria-label="${item.name}">
  ${itemFields(item)}
  <footer>${use} <button type="button" data-action="removeItem" data-item="${item.id}"
    aria-label="${t("sheet.remove", { name: item.name })}">${t("sheet.delete")}</button></footer></section>`;

/**
 * @param {string} words
 * @param {string} type
 */
export const heading = (words, type) => html`<h3 data-key="${type}"><span>${t(`sheet.${words}`)}</span>
  <button type="button" data-action="openCatalog" data-type="${type}">${t("catalog.open")}</button>
  <button type="button" data-action="addItem" data-type="${type}">${t(`sheet.add_${words}`)}</button></h3>`;

/**
 * @param {Actor.Implementation} actor
 * @param {string[]} keys
 */
export function figuresView(actor, keys) {
  const system = stored(actor);
  const figures = keys.map((key) => {
    const terms = system.derived.totals.find((each) => each.key === key)?.terms ?? [];
    return html`<label class="ep-field" title="${termsAsText(terms)}"><span>${t(`figure.${key}`)}</span>
      ${overrideBox(system, key, t(`figure.${key}`))}</label>`;
  });
  return html`<div class="ep-grid">${figures}</div>`;
}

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
      <button type="button" data-deed="resleeve" data-of="${id}">${t("sleeve.open")}</button></li>`;
  });
  return rows.length > 0 && html`<ul class="ep-lasting" aria-label="${t("sleeve.spares")}">${rows}</ul>`;
}

/** @param {Actor.Implementation} actor */
export function bodyTab(actor) {
  const active = activeMorph(actor);
  const sleeve = (/** @type {Item.Implementation} */ morph) =>
    morph.id === active?.id
      ? html`<b>${t("sheet.active_morph")}</b>`
      : html`<button type="button" data-action="useMorph" data-item="${morph.id}" title="${t("sleeve.no_tests")}">${t("sheet.use_morph")}</button>`;
  return html`${sparesView(actor)} ${figuresView(actor, FIGURES)}
    <p class="ep-hint">${t("sheet.override_hint")}</p>
    ${heading("morphs", MORPH)} ${itemsOf(actor, MORPH).map((morph) => itemView(morph, sleeve(morph)))}`;
}
