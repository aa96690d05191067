// Form controls. `binding` holds the attributes that tie one to its data: a name, or a document's path.

import { signed, t } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { LONGEST_NAME } from "../../generated/protocol.mjs";
import { written } from "./numbers.mjs";

/** @import { Markup, Piece } from "../../core/markup.mjs" */
/** @typedef {[value: string, label: string]} Choice */

/** @param {string} name */
export const named = (name) => html`name="${name}"`;

/**
 * @param {string} label
 * @param {Piece | Piece[]} control
 */
export const labelled = (label, control) =>
  html`<label class="ep-field"><span>${label}</span>${control}</label>`;

/**
 * It is a text box, because the browser's own number box drops a comma without a word. `readBox` reads it.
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
 * @param {string} [placeholder]
 */
export const amountBox = (binding, value, placeholder) =>
  textBox(html`${binding} data-amount maxlength="${LONGEST_NAME}"`, value, placeholder);

/**
 * @param {Markup} binding
 * @param {string | undefined} value
 * @param {string} [placeholder]
 */
export const textBox = (binding, value, placeholder = "") =>
  html`<input type="text" ${binding} value="${value}" placeholder="${placeholder}" autocomplete="off">`;

/**
 * @param {Markup} binding
 * @param {unknown} checked
 * @param {string} label
 */
export const tickBox = (binding, checked, label) =>
  html`<label class="ep-tick"><input type="checkbox" ${binding} ${Boolean(checked) && html`checked`}>
    <span>${label}</span></label>`;

/**
 * @param {Markup} binding
 * @param {string | null | undefined} value
 * @param {Choice[]} choices
 */
export const picker = (binding, value, choices) =>
  html`<select ${binding}>${choices.map(
    ([key, label]) =>
      html`<option value="${key}" ${key === (value ?? "") && html`selected`}>${label}</option>`,
  )}</select>`;

/**
 * Choices side by side, each one click away.
 * @param {string} name
 * @param {string} value
 * @param {string} label
 * @param {Choice[]} choices
 */
export const segments = (name, value, label, choices) =>
  html`<div class="ep-segments" data-key="${name}" role="radiogroup" aria-label="${label}">${choices.map(
    ([key, text]) => html`<label data-key="${key}"><input type="radio" name="${name}" value="${key}"
      ${key === value && html`checked`}> <span>${text}</span></label>`,
  )}</div>`;

/**
 * For choices whose names do not say what is being chosen.
 * @param {Parameters<typeof segments>} choice
 */
export const titledSegments = (...choice) =>
  html`<div class="ep-field" data-key="${choice[0]}"><span aria-hidden="true">${choice[2]}</span>${segments(...choice)}</div>`;

/**
 * A table of modifiers as choices that show their values.
 * @param {string} words
 * @param {Record<string, number>} table
 */
export const ladder = (words, table) =>
  Object.entries(table).map(
    ([key, value]) =>
      /** @type {Choice} */ ([key, `${t(`${words}.${key}`)}${value ? ` (${signed(value)})` : ""}`]),
  );

/**
 * @param {string} words
 * @param {readonly string[]} keys
 */
export const choicesOf = (words, keys) =>
  keys.map((key) => /** @type {Choice} */ ([key, t(`${words}.${key}`)]));
