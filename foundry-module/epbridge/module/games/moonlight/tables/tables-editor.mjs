// Where a GM who owns the book corrects the tables.

import { BLANK_ROWS, BOOK, MAY_BE_EMPTY, NAMES } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { rulesChanged } from "../../../core/settings.mjs";
import { truncateName } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { takeNumber } from "../../../ui/forms/boxes.mjs";
import { choicesOf, numberBox, picker, textBox } from "../../../ui/forms/controls.mjs";
import { NUMBER_BOX } from "../../../ui/forms/numbers.mjs";
import { drawn } from "../../../ui/window.mjs";
import { onSingleClicks } from "../sheets/base-sheet.mjs";
import { correctRow, deleteRow, restoreRow } from "./corrections.mjs";
import { corrections, labelOf, nameOf, rowsOf } from "./tables.mjs";

/** @import { TableName } from "./tables.mjs" */

/** @type {Record<TableName, Record<string, any>>} */
const BOUNDS = { conditions: FIELDS.ConditionRow, conflicts: {}, deeds: FIELDS.SpecialActionRow };

/**
 * @param {HTMLInputElement} input
 * @returns {unknown} Undefined if it was refused.
 */
function valueOf(input) {
  const { type, value, checked } = input;
  if (input.matches(NUMBER_BOX)) return takeNumber(input);
  if (type === "checkbox") return checked;
  // One of the book's names stays a key, so that each player reads it in their language.
  if (type === "text") return NAMES.find((key) => nameOf(key) === value.trim()) ?? truncateName(value.trim());
  return value;
}

/**
 * @param {TableName} table
 * @param {string} name
 * @param {any} value
 */
function cellView(table, name, value) {
  const [binding, bounds] = [html`name="${name}" aria-label="${t(`ml.field.${name}`)}"`, BOUNDS[table][name]];
  if (typeof value === "boolean") return html`<input type="checkbox" ${binding} ${value && html`checked`}>`;
  if (bounds?.choices) return picker(binding, value, choicesOf(`ml.${name}`, bounds.choices));
  if (!bounds) return textBox(binding, nameOf(value));
  return numberBox(html`${binding} ${!MAY_BE_EMPTY.includes(name) && html`required`}`, value, bounds);
}

/**
 * @param {string} action
 * @param {string} label
 * @param {string} face
 */
const button = (
  action,
  label,
  face,
) => html`<button type="button" data-key="${action}" data-action="${action}"
  aria-label="${label}" title="${label}">${face}</button>`;

/**
 * A row of the book stays in sight once deleted, so that it can be restored.
 * @param {TableName} table
 * @param {string} key
 */
function rowView(table, key) {
  const [row, book] = [rowsOf(table)[key], /** @type {Record<string, any>} */ (BOOK[table])[key]];
  const name = labelOf((row ?? book).name);
  const cells = row
    ? Object.entries({ ...BLANK_ROWS[table], ...row }).map(
        ([field, value]) => html`<td>${cellView(table, field, value)}</td>`,
      )
    : html`<td colspan="${Object.keys(BLANK_ROWS[table]).length}">${name}</td>`;
  const corrected = book && corrections()[table]?.[key] !== undefined;
  return html`<tr data-key="${key}" class="${!row && "ml-deleted"}" aria-label="${name}">${cells}
    <td data-key="tools">${corrected && button("restore", t("ml.tables.restore", { name }), "↺")}
      ${row && button("remove", t("ml.remove", { name }), "×")}</td></tr>`;
}

/** @param {TableName} table */
const tableView = (table) => html`<section data-key="${table}"><h3>${t(`ml.list.${table}`)}</h3>
  <table class="ml-list ml-wide" data-table="${table}">
    <thead><tr>${Object.keys(BLANK_ROWS[table]).map((name) => html`<th>${t(`ml.field.${name}`)}</th>`)}
      <td>${button("add", t(`ml.add.${table}`), "+")}</td></tr></thead>
    <tbody>${Object.keys({ ...BOOK[table], ...rowsOf(table) }).map((key) => rowView(table, key))}</tbody>
  </table></section>`;

/**
 * @param {HTMLElement} control
 * @returns {[table: TableName, key: string]}
 */
const rowAt = (control) => [
  /** @type {TableName} */ (control.closest("table")?.dataset.table),
  control.closest("tr")?.dataset.key ?? "",
];

/** @type {Record<string, (target: HTMLElement) => unknown>} */
const PRESSES = {
  add: (target) => correctRow(rowAt(target)[0], foundry.utils.randomID(), {}),
  remove: (target) => deleteRow(...rowAt(target)),
  restore: (target) => restoreRow(...rowAt(target)),
};

export class TablesEditor extends drawn(foundry.applications.api.ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "epbridge-tables",
    classes: ["epbridge", "ml-sheet"],
    window: { title: "EPBRIDGE.ml.tables.title", resizable: true },
    position: { width: 1160, height: 620 },
    actions: onSingleClicks(PRESSES),
  };

  /** @override */
  signals() {
    return [rulesChanged];
  }

  /** @override */
  view() {
    const tables = /** @type {TableName[]} */ (Object.keys(BOUNDS));
    return html`<p class="ep-hint">${t("ml.tables.hint")}</p><div class="ml-page">${tables.map(tableView)}</div>`;
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    this.element.addEventListener("change", ({ target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      const value = valueOf(input);
      if (value !== undefined) correctRow(...rowAt(input), { [input.name]: value });
    });
  }
}
