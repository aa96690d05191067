// The book's tables with this world's corrections, for drawing lists. Only the bridge applies them.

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
 * A row's name as shown: translated if it is one of the book's, and otherwise as the GM typed it.
 * @param {string} name
 */
export const nameOf = (name) => (NAMES.includes(name) ? t(`ml.name.${name}`) : name);

/** @param {string} name */
export const labelOf = (name) => nameOf(name) || t("ml.unnamed");

/**
 * A name on a character's sheet as shown. Only the book's skills are translated, so a trait that a user has
 * called "damaged" is not taken for the condition.
 * @param {string} name
 */
export const ownName = (name) => (SKILLS.includes(name) ? nameOf(name) : name);

/** @param {string} name */
export const ownLabel = (name) => ownName(name) || t("ml.unnamed");
