// Each field saves itself alone. Submitting a whole form would write back a stale damage total.

import { BLANKS } from "../../documents/blanks.mjs";
import { html } from "../markup.mjs";

/**
 * @param {string} path
 * @param {{item?: string | null, label?: string, optional?: boolean}} [options] An emptied `optional` field
 *   is stored as null; `label` names a field that has no visible label.
 */
export const at = (path, { item, label, optional } = {}) =>
  html`data-path="${path}" ${item && html`data-item="${item}"`} ${label && html`aria-label="${label}"`}
    ${optional && html`data-optional`}`;

/**
 * @param {import("../markup.mjs").Markup} binding
 * @param {string} value
 * @param {string} label
 */
export const searchBox = (binding, value, label) =>
  html`<input type="text" role="searchbox" class="ep-search" ${binding} value="${value}" aria-label="${label}"
    placeholder="${label}" autocomplete="off">`;

/** @param {HTMLInputElement} input */
function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  if (input.value === "" && "optional" in input.dataset) return null;
  return input.type === "number" ? Number(input.value) : input.value;
}

/**
 * @param {Actor.Implementation | Item.Implementation} owner
 * @param {HTMLInputElement} input
 */
async function save(owner, input) {
  const { path = "", item } = input.dataset;
  const target = item && owner instanceof Actor ? owner.items.get(item) : owner;
  const value = valueOf(input);
  if (!target || input.validity.badInput || (path === "name" && !String(value).trim())) return;
  const [, collection, key, field] = path.split(".");
  const entry = `system.${collection}.${key}`;
  const blank = /** @type {Record<string, object>} */ (BLANKS)[collection];
  const begun = blank && !foundry.utils.hasProperty(target.toObject(), entry);
  /** @type {Record<string, unknown>} */
  const changes = begun ? { [entry]: { ...blank, [field]: value } } : { [path]: value };
  await /** @type {Actor.Implementation} */ (target).update(changes);
}

/** @param {{element: HTMLElement, document: any, render(): unknown}} sheet */
export function saveFieldsAsTyped(sheet) {
  /** @param {Event} event */
  async function onChange(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    event.stopPropagation();
    if (!input.dataset.path) return;
    // From here on it is no longer being typed, so a redraw may show what was really stored.
    if (input.matches("[type=number], [type=text], textarea")) input.defaultValue = input.value;
    await save(sheet.document, input);
    sheet.render();
  }
  sheet.element.addEventListener("change", onChange, { capture: true });
  // Out-of-range numbers are clamped when stored; the browser need not object to them.
  sheet.element.setAttribute("novalidate", "");
}
