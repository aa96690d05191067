// Starting a test, from a sheet or a macro.

import { APTITUDE_TESTS } from "../../../../game-data/eclipse-phase.mjs";
import { currentMode } from "../../../core/compat.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { act } from "../../../net/requests.mjs";
import { controlFor } from "../../../ui/pending.mjs";
import { sheetlessTargets, targetsAgainst } from "../targets.mjs";
import { ruleOf } from "./skills.mjs";
import { TestDialog } from "./test-dialog.mjs";

/** @typedef {{helpers?: string[], modifier?: number}} Options */

/**
 * @param {string} key An aptitude's code or a skill's key.
 * @returns {Wire.Basis}
 */
const basisFor = (key) =>
  Object.hasOwn(APTITUDE_TESTS, key) ? Reflect.get(APTITUDE_TESTS, key) : { skill: key };

/**
 * @param {string} key
 * @param {number} modifier
 * @returns {Wire.RollTest}
 */
export const testOf = (key, modifier) => ({
  type: "ep.test",
  basis: basisFor(key),
  circumstances: { modifiers: modifier ? [{ value: modifier }] : [] },
});

/**
 * @param {Actor.Implementation[]} actors
 * @param {string} key
 * @param {Options} options
 */
export async function rollTest(actors, key, { helpers = [], modifier = 0 }) {
  const isOpposed = Boolean(ruleOf(key)?.opposed_by);
  if (isOpposed && sheetlessTargets().length > 0) {
    openTest(actors, key, { helpers, modifier });
    return false;
  }
  const opposed = isOpposed ? targetsAgainst(actors) : [];
  /** @type {Wire.Act} */
  const intent = {
    type: "act",
    action: testOf(key, modifier),
    actors: actors.map(referenceTo),
    targets: opposed.map((token) => token.uuid),
    helpers,
    mode: currentMode(),
  };
  return act(intent, controlFor(actors[0], key));
}

/**
 * @param {Actor.Implementation[]} actors
 * @param {string} key
 * @param {Options} options
 */
export function openTest(actors, key, { helpers, modifier = 0 }) {
  TestDialog.open({ action: testOf(key, modifier), actors: actors.map(referenceTo), helpers });
}
