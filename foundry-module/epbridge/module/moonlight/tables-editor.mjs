// Where a GM who owns the book corrects the tables. Only the rows that were touched are stored.

import { BLANK_ROWS, BOOK, MOST_ROWS, NAMES } from "../../game-data/moonlight.mjs";
import { fitted } from "../documents/snapshots.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import { MOD } from "../ids.mjs";
import { rulesChanged } from "../settings.mjs";
import { choicesOf, numberBox, picker, textBox } from "../ui/controls.mjs";
import { html } from "../ui/markup.mjs";
import { warn } from "../ui/notify.mjs";
import { drawn, isRepeat } from "../ui/window.mjs";
import { t } from "../words.mjs";
import { corrections, labelOf, nameOf, rowsOf } from "./tables.mjs";

/** @import { TableName } from "./tables.mjs" */

/** @type {Record<TableName, Record<string, any>>} */
const BOUNDS = { conditions: FIELDS.ConditionRow, conflicts: {}, deeds: FIELDS.DeedRow };
const MAY_BE_EMPTY = ["aggravated_penalty", "unwilling"];

/**
 * @param {TableName} table
 * @param {HTMLInputElement} input
 */
function valueOf(table, { name, type, value, checked }) {
  if (type === "checkbox") return checked;
  // One of the book's names stays a key, so that each player reads it in their language.
  if (type === "text") return NAMES.find((key) => nameOf(key) === value.trim()) ?? fitted(value.trim());
  if (type !== "number") return value;
  const { min, max } = BOUNDS[table][name];
  return value === "" && MAY_BE_EMPTY.includes(name)
    ? null
    : Math.min(max, Math.max(min, Math.round(Number(value))));
}

let saved = Promise.resolve();

/**
 * Edits wait their turn, since each rewrites the whole setting.
 * @param {TableName} table
 * @param {string} key
 * @param {object | null} changes Null forgets the correction.
 */
function correct(table, key, changes) {
  async function write() {
    /** @type {Record<string, object>} */
    const rows = { ...corrections()[table] };
    if (changes) rows[key] = { ...BLANK_ROWS[table], ...rowsOf(table)[key], ...changes };
    else delete rows[key];
    if (Object.keys({ ...BOOK[table], ...rows }).length > MOST_ROWS)
      return warn(t("ml.tables.full", { limit: MOST_ROWS }));
    await game.settings.set(MOD, "corrections", { ...corrections(), [table]: rows });
  }
  return (saved = saved.then(write, write));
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
  return bounds ? numberBox(binding, value, bounds) : textBox(binding, nameOf(value));
}

export class TablesEditor extends drawn(foundry.applications.api.ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "epbridge-tables",
    classes: ["epbridge", "ml-sheet"],
    window: { title: "EPBRIDGE.ml.tables.title", resizable: true },
    position: { width: 1160, height: 620 },
  };

  /** @override */
  signals() {
    return [rulesChanged];
  }

  /** @param {TableName} table */
  #tableView(table) {
    const columns = Object.keys(BLANK_ROWS[table]);
    /** @param {[string, any]} entry */
    const rowView = ([key, row]) => html`<tr data-key="${key}" aria-label="${labelOf(row.name)}">
      ${columns.map((name) => html`<td>${cellView(table, name, { ...BLANK_ROWS[table], ...row }[name])}</td>`)}
      <td>${
        corrections()[table]?.[key] &&
        html`<button type="button" aria-label="${t(key in BOOK[table] ? "ml.tables.restore" : "ml.remove", { name: labelOf(row.name) })}">${key in BOOK[table] ? "↺" : "×"}</button>`
      }</td></tr>`;
    return html`<section data-key="${table}"><h3>${t(`ml.list.${table}`)}</h3><table class="ml-list ml-wide" data-table="${table}">
      <thead><tr>${columns.map((name) => html`<th>${t(`ml.field.${name}`)}</th>`)}
        <td><button type="button" aria-label="${t(`ml.add.${table}`)}">+</button></td></tr></thead>
      <tbody>${Object.entries(rowsOf(table)).map(rowView)}</tbody></table></section>`;
  }

  /** @override */
  view() {
    const tables = /** @type {TableName[]} */ (Object.keys(BOUNDS));
    return html`<p class="ep-hint">${t("ml.tables.hint")}</p><div class="ml-page">${tables.map((table) => this.#tableView(table))}</div>`;
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    /** @param {Event} event */
    const cellOf = (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      const table = /** @type {TableName | undefined} */ (input.closest("table")?.dataset.table);
      return { input, table, key: input.closest("tr")?.dataset.key };
    };
    this.element.addEventListener("change", (event) => {
      const { input, table, key } = cellOf(event);
      if (table && key) correct(table, key, { [input.name]: valueOf(table, input) });
    });
    this.element.addEventListener("click", (event) => {
      const { input, table, key } = cellOf(event);
      if (table && input.matches("button") && !isRepeat(event))
        correct(table, key ?? foundry.utils.randomID(), key ? null : {});
    });
  }
}
