// Makes Foundry's data models from the shapes that `scripts/generate.py` writes for each game.

import { withoutHistory } from "./copies.mjs";
import { truncateName, wellFormed } from "./snapshots.mjs";

/**
 * @typedef {object} Shape What one type of actor or Item stores under `system`.
 * @property {() => foundry.data.fields.DataSchema} schema
 * @property {string[]} unsent The fields that the rules do not read.
 * @property {string[]} seldomSent The fields that only a whole snapshot has.
 * @property {Record<string, object>} blanks By collection: what a new entry holds.
 */

/**
 * The classes to add to `CONFIG.Item.dataModels`.
 * @param {Record<string, Shape>} shapes By type.
 * @param {Record<string, any>} [behaviours] By type: the subclass of `TypeDataModel` to extend, if it has one.
 */
export const dataModels = (shapes, behaviours = {}) =>
  Object.fromEntries(
    Object.entries(shapes).map(([type, { schema }]) => [
      type,
      class extends (behaviours[type] ?? foundry.abstract.TypeDataModel) {
        static defineSchema() {
          return schema();
        }
      },
    ]),
  );

/**
 * The same for `CONFIG.Actor.dataModels`.
 * @param {Record<string, Shape>} shapes
 * @param {Record<string, any>} behaviours
 */
export const actorModels = (shapes, behaviours) =>
  Object.fromEntries(
    Object.entries(dataModels(shapes, behaviours)).map(([type, model]) => [type, withoutHistory(model)]),
  );

/**
 * Foundry stores text of any length, and the bridge would refuse the whole sheet for one long name.
 * @param {any} value
 * @returns {any}
 */
function withShortText(value) {
  if (typeof value === "string") return truncateName(value);
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(withShortText);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withShortText(each)]));
}

/**
 * A stored `system` as the bridge reads it.
 * @param {Shape} shape
 * @param {Record<string, any>} system
 */
export function forTheRules({ unsent, seldomSent }, system, whole = false) {
  const usual = Object.entries(system).filter(([key]) => !unsent.includes(key) && !seldomSent.includes(key));
  const seldom = whole ? seldomSent.map((key) => [key, wellFormed(system[key])]) : [];
  return { ...withShortText(Object.fromEntries(usual)), ...Object.fromEntries(seldom) };
}
