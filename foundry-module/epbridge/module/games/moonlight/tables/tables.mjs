// The book's tables with this world's corrections, for drawing lists. The bridge does the reckoning.

import { BOOK, NAMES, SKILLS } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";

/** @typedef {keyof Wire.TableCorrections} TableName */

export const corrections = () => /** @type {Wire.TableCorrections} */ (game.settings.get(MOD, "corrections"));

/**
 * @param {TableName} table
 * @returns {Record<string, any>}
 */
export const rowsOf = (table) =>
  Object.fromEntries(Object.entries({ ...BOOK[table], ...corrections()[table] }).filter(([, row]) => row));

/**
 * The book's names are translated. Any other is a user's own text.
 * @param {string} name
 */
export const nameOf = (name) => (NAMES.includes(name) ? t(`ml.name.${name}`) : name);

/** @param {string} name */
export const labelOf = (name) => nameOf(name) || t("ml.unnamed");

/**
 * On a sheet, only the book's skills are translated: a trait called "damaged" is the user's own.
 * @param {string} name
 */
export const ownName = (name) => (SKILLS.includes(name) ? nameOf(name) : name);

/** @param {string} name */
export const ownLabel = (name) => ownName(name) || t("ml.unnamed");
