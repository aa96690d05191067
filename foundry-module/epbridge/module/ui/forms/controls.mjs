// The markup of single controls, which `form-view.mjs` and the actors' sheets put together.
// `binding` holds the attributes that tie a control to its data: a name, or a document's path.

import { signed, t } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { LONGEST_NAME } from "../../generated/protocol.mjs";
import { written } from "./numbers.mjs";

/** @import { Markup, Piece } from "../../core/markup.mjs" */
/**
 * @template [Value=string]
 * @typedef {[value: Value, label: string, heading?: string]} Choice
 */
/** @typedef {Choice<string | number | boolean>} AnyChoice */

/**
 * @param {string} label
 * @param {Piece | Piece[]} control
 */
export const labelled = (label, control) =>
  html`<label class="ep-field"><span>${label}</span>${control}</label>`;

/**
 * A box for a number, which `readBox` reads. It is a text box, because the browser's own silently drops a comma.
 * @param {Markup} binding
 * @param {number | string | null | undefined} value
 * @param {import("./numbers.mjs").Bounds} bounds
 * @param {number | string} [placeholder]
 */
export const numberBox = (binding, value, { min, max, step = 1 }, placeholder = "") =>
  html`<input type="text" role="spinbutton" data-number="${step}" ${binding} value="${written(value ?? "")}"
    aria-valuemin="${min}" aria-valuemax="${max}" placeholder="${placeholder}" autocomplete="off">`;

/**
 * A number box for what goes up and down: `+5` and `-4` change it, as in a token's bar.
 * While it is empty, they change the number in its placeholder.
 * @type {typeof numberBox}
 */
export const counterBox = (binding, value, bounds, placeholder = "") =>
  numberBox(
    html`${binding} data-from="${Number(String(value ?? "") || placeholder) || 0}"`,
    value,
    bounds,
    placeholder,
  );

/**
 * A box for a number or dice, such as `15` or `2d10+5`.
 * @param {Markup} binding
 * @param {string | undefined} value
 * @param {string | number} [placeholder]
 */
export const amountBox = (binding, value, placeholder) =>
  textBox(html`${binding} data-amount maxlength="${LONGEST_NAME}"`, value, placeholder);

/**
 * @param {Markup} binding
 * @param {string | undefined} value
 * @param {string | number} [placeholder]
 */
export const textBox = (binding, value, placeholder = "") =>
  html`<input type="text" ${binding} value="${value}" placeholder="${placeholder}" autocomplete="off">`;

/**
 * @param {Markup} binding
 * @param {string} value
 * @param {string} label
 */
export const searchBox = (binding, value, label) =>
  html`<input type="text" role="searchbox" class="ep-search" ${binding} value="${value}" aria-label="${label}"
    placeholder="${label}" autocomplete="off">`;

/**
 * @param {Markup} binding
 * @param {unknown} checked
 * @param {string} label
 */
export const tickBox = (binding, checked, label) =>
  html`<label class="ep-tick"><input type="checkbox" ${binding} ${Boolean(checked) && html`checked`}>
    <span>${label}</span></label>`;

/**
 * A drop-down list. Choices that have the same heading are grouped under it.
 * @param {Markup} binding
 * @param {unknown} value
 * @param {AnyChoice[]} choices
 */
export function picker(binding, value, choices) {
  /** @param {AnyChoice} choice */
  const option = ([key, label]) =>
    html`<option value="${String(key)}" ${key === (value ?? "") && html`selected`}>${label}</option>`;
  const groups = [...new Set(choices.map(([, , heading]) => heading))].map((heading) => {
    const options = choices.filter((choice) => choice[2] === heading).map(option);
    return heading
      ? html`<optgroup data-key="${heading}" label="${heading}">${options}</optgroup>`
      : html`${options}`;
  });
  return html`<select ${binding}>${groups}</select>`;
}

/**
 * A table of modifiers as choices that show their values, such as "Hard (−30)".
 * @param {string} words The language key under which the choices are named.
 * @param {Record<string, number>} table
 */
export const ladder = (words, table) =>
  Object.entries(table).map(
    ([key, value]) =>
      /** @type {Choice} */ ([key, `${t(`${words}.${key}`)}${value ? ` (${signed(value)})` : ""}`]),
  );

/**
 * @template {string | number} Key
 * @param {string} words The language key under which the choices are named.
 * @param {readonly Key[]} keys
 */
export const choicesOf = (words, keys) =>
  keys.map((key) => /** @type {Choice<Key>} */ ([key, t(`${words}.${key}`)]));
