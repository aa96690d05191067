// The fields of a sheet, each of which saves itself when it changes.
// Submitting the whole sheet instead would write back values that are out of date, such as a damage total.

import { t } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { warn } from "../../core/notify.mjs";
import { actorTypeOf } from "../../core/registry.mjs";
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
 * @param {Actor.Implementation | Item.Implementation} owner
 * @param {HTMLInputElement} input
 */
async function save(owner, input) {
  const { path = "", item } = input.dataset;
  const target = item && owner instanceof Actor ? owner.items.get(item) : owner;
  const value = valueOf(input);
  if (!target || value === undefined) return;
  const [, collection, key, field] = path.split(".");
  const entry = `system.${collection}.${key}`;
  // The first value typed in a new entry, such as a skill that the actor lacks, creates the whole entry.
  const blank = actorTypeOf(target)?.blanks?.[collection];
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
    await save(sheet.document, input);
    sheet.render();
  }
  sheet.element.addEventListener("change", onChange, { capture: true });
}
