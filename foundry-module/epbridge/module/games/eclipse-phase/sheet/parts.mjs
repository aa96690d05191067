// What several tabs show alike: an Item with its buttons, and totals that can be typed over.

import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { termsAsText } from "../../../ui/cards/report.mjs";
import { counterBox } from "../../../ui/forms/controls.mjs";
import { at } from "../../../ui/forms/editing.mjs";
import { stored } from "../models/character.mjs";
import { itemFields } from "./item-fields.mjs";

/** @import { Stored } from "../models/character.mjs" */
/** @import { Piece } from "../../../core/markup.mjs" */

/**
 * A total as the rules give it, in a box that can be typed over.
 * @param {Stored} system
 * @param {string} key
 * @param {string} label
 */
export function overrideBox({ overrides, derived }, key, label) {
  const binding = at(`system.overrides.${key}`, { label, optional: true });
  const total = derived.totals.find((each) => each.key === key);
  return counterBox(
    html`${binding} class="ep-override" title="${termsAsText(total?.terms ?? [])}"`,
    overrides[key],
    FIELDS.CharacterSheet.overrides,
    total?.value,
  );
}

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
