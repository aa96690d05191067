// Storing the GM's corrections to the tables. Only the rows that were touched are kept.

import { BLANK_ROWS, BOOK, MOST_ROWS } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { warn } from "../../../core/notify.mjs";
import { corrections, rowsOf } from "./tables.mjs";

/** @import { TableName } from "./tables.mjs" */

let saved = Promise.resolve();

/**
 * Applies an edit to one table's corrections. Edits are queued, since each rewrites the whole setting.
 * @param {TableName} table
 * @param {(rows: Record<string, object | null>) => unknown} edit
 */
function rewrite(table, edit) {
  async function write() {
    const rows = { ...corrections()[table] };
    edit(rows);
    if (Object.keys({ ...BOOK[table], ...rows }).length > MOST_ROWS)
      return warn(t("ml.tables.full", { limit: MOST_ROWS }));
    await game.settings.set(MOD, "corrections", { ...corrections(), [table]: rows });
  }
  return (saved = saved.then(write, write));
}

/** @type {(table: TableName, key: string, changes: object) => Promise<void>} */
export const correctRow = (table, key, changes) =>
  rewrite(table, (rows) => (rows[key] = { ...BLANK_ROWS[table], ...rowsOf(table)[key], ...changes }));

/** @type {(table: TableName, key: string) => Promise<void>} */
export const restoreRow = (table, key) => rewrite(table, (rows) => delete rows[key]);

/** @type {(table: TableName, key: string) => Promise<void>} */
export const deleteRow = (table, key) =>
  rewrite(table, (rows) => (key in BOOK[table] ? (rows[key] = null) : delete rows[key]));
