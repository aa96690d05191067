// Draws a form. Every dialog and every Item's fields go through `formView`.

import { Markup, html } from "../../core/markup.mjs";
import {
  amountBox,
  counterBox,
  labelled,
  numberBox,
  picker,
  searchBox,
  textBox,
  tickBox,
} from "./controls.mjs";
import { entriesOf, note } from "./fields.mjs";
import { fieldsOf, valueOf } from "./values.mjs";

/** @import { Field, Form, Kind, Values } from "./fields.mjs" */

/**
 * @param {Field} field
 * @param {Markup} binding
 * @param {number | null | undefined} value
 */
function numberView(field, binding, value) {
  const { counter, initial, placeholder = Number(initial ?? 0) } = field;
  // Where an empty box means 0, its placeholder says more than a 0 would: "all", "own", or an example.
  const isUsual = value === 0 && initial === 0 && placeholder !== "";
  return (counter ? counterBox : numberBox)(binding, isUsual ? null : value, field, placeholder);
}

/**
 * @param {Field} field
 * @param {Markup} binding
 * @param {unknown} value
 */
function radiosView({ name, label, list = [], bare }, binding, value) {
  const buttons = list.map(
    ([
      key,
      words,
    ]) => html`<label data-key="${String(key)}"><input type="radio" ${binding} value="${String(key)}"
      ${key === (value ?? "") && html`checked`}> <span>${words}</span></label>`,
  );
  const all = html`<div class="ep-segments" data-key="${name}" role="radiogroup" aria-label="${label}">${buttons}</div>`;
  return bare
    ? all
    : html`<div class="ep-field" data-key="${name}"><span aria-hidden="true">${label}</span>${all}</div>`;
}

/** @type {Record<Exclude<Kind, "tick" | "radios" | "search">, (field: Field, binding: Markup, value: any) => Markup>} */
const BOXES = {
  number: numberView,
  amount: ({ placeholder }, binding, value) => amountBox(binding, value, placeholder),
  text: ({ placeholder }, binding, value) => textBox(binding, value, placeholder),
  // HTML drops the first line break of a text area, so one is added for it to drop.
  lines: ({ placeholder }, binding, value) =>
    html`<textarea ${binding} rows="4" spellcheck="false" placeholder="${placeholder}">${`\n${value ?? ""}`}</textarea>`,
  choice: ({ list = [] }, binding, value) => picker(binding, value, list),
};

/**
 * @param {Field} field
 * @param {Markup} binding
 * @param {unknown} value
 */
function fieldView(field, binding, value) {
  const { kind, label, bare, required, first } = field;
  if (kind === "tick") return tickBox(binding, value, label);
  if (kind === "radios") return radiosView(field, binding, value);
  const attributes = html`${binding} ${required && html`required`} ${first && html`data-first`}
    ${bare && html`aria-label="${label}"`}`;
  if (kind === "search") return searchBox(attributes, String(value ?? ""), label);
  const box = BOXES[kind](field, attributes, value);
  return bare ? box : labelled(label, box);
}

/**
 * @param {Form} form
 * @param {Values} values
 * @param {(field: Field) => Markup} bind Gives the attributes that tie a field's control to its data.
 * @returns {Markup[]}
 */
export const formView = (form, values, bind) =>
  entriesOf(form).flatMap((entry) => {
    if (entry instanceof Markup) return entry;
    if (entry.kind === "unseen") return [];
    if (entry.kind === "group")
      return entry.wrap(formView(entry.entries, values, bind), fieldsOf(entry).at(0)?.name);
    return html`${fieldView(entry, bind(entry), valueOf(entry, values))}${entry.hint && note(entry.hint)}`;
  });
