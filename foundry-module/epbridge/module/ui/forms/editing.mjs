// The fields of a sheet, each of which saves itself when it changes.
// Submitting the whole sheet instead would write back values that are out of date, such as a damage total.

import { t } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { warn } from "../../core/notify.mjs";
import { updateEntries } from "../../documents/entries.mjs";
import { countRepeatedText } from "../repeated-text.mjs";
import { isAccepted, takeNumber } from "./boxes.mjs";
import { AMOUNT_BOX, NUMBER_BOX, labelOfBox, readBoxAsText } from "./numbers.mjs";

/**
 * The attributes that tie a control to a value of the sheet's document, or of one of its Items.
 * @param {string} path
 * @param {{item?: string | null, label?: string, optional?: boolean}} [options] An emptied `optional` field
 *   is stored as null; `label` names a field that has no visible label.
 */
export const at = (path, { item, label, optional } = {}) =>
  html`data-path="${path}" ${item && html`data-item="${item}"`} ${label && html`aria-label="${label}"`}
    ${optional && html`data-optional`}`;

/**
 * @param {HTMLInputElement} input
 * @returns {unknown} Undefined if it was refused.
 */
function valueOf(input) {
  if (input.type === "checkbox") return input.checked;
  const isOptional = "optional" in input.dataset;
  if (input.matches(NUMBER_BOX)) {
    // Emptying a box sets it to 0, which must then be within its bounds.
    if (!input.value.trim() && !isOptional) input.value = "0";
    return takeNumber(input);
  }
  if (input.matches(AMOUNT_BOX)) {
    if (!isAccepted(input)) return undefined;
    input.value = readBoxAsText(input);
  }
  if (input.dataset.path === "name" && !input.value.trim()) {
    input.value = input.defaultValue;
    return void warn(t("number.no_name", { field: labelOfBox(input) }));
  }
  // From here on it is no longer being typed, so a redraw may show what was really stored.
  if (input.matches("[type=text], textarea")) input.defaultValue = input.value;
  return input.value === "" && isOptional ? null : input.value;
}

/**
 * @typedef {object} Sheet
 * @property {HTMLElement} element
 * @property {any} document
 * @property {() => unknown} render
 * @property {(path: string, value: any, save: () => Promise<void>) => unknown} [saveField] Lets the sheet
 *   refuse a value, or store it in its own way. `save` stores it as typed.
 */

/** @param {Sheet} sheet */
export function saveFieldsAsTyped(sheet) {
  /** @param {Event} event */
  async function onChange(event) {
    const input = /** @type {HTMLInputElement} */ (event.target);
    event.stopPropagation();
    const { path, item } = input.dataset;
    if (!path) return;
    const owner = sheet.document;
    const target = item && owner instanceof Actor ? owner.items.get(item) : owner;
    const value = valueOf(input);
    if (target && value !== undefined) {
      const asTyped = () => updateEntries(target, { [path]: value });
      await (sheet.saveField ? sheet.saveField(path, value, asTyped) : asTyped());
    }
    sheet.render();
  }
  sheet.element.addEventListener("change", onChange, { capture: true });
  countRepeatedText(sheet.element);
}

/**
 * Says that a sheet has an entry of this name already, and shows its row. The row takes the focus, and not one
 * of its boxes, so that a user who goes on typing overwrites nothing.
 * @param {Sheet} sheet
 * @param {string} name
 * @param {string} path The entry's, such as `system.skills.fray`. Its row needs a `tabindex`.
 */
export async function showExisting(sheet, name, path) {
  warn(t("number.name_taken", { name }));
  await sheet.render();
  const row = sheet.element.querySelector(`[data-path^="${CSS.escape(path)}."]`)?.closest("tr");
  row?.scrollIntoView({ block: "center" });
  row?.focus();
}
