// The fields for a test's circumstances, which the dialogs of tests, attacks and tasks share.

import { t } from "../../../core/i18n.mjs";
import { truncateName } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choice, computed, number, text, tick } from "../../../ui/forms/fields.mjs";
import { getAt } from "../../../ui/forms/paths.mjs";
import { stored } from "../models/character.mjs";
import { rushChoices } from "./skills.mjs";

/** @import { ActionDialog } from "../../../ui/forms/action-dialog.mjs" */
/** @import { Choice } from "../../../ui/forms/controls.mjs" */
/** @import { Values } from "../../../ui/forms/fields.mjs" */

/**
 * A box for a modifier that the user types. An action takes a list of them, so it becomes a list of one or none.
 * @param {Values} values
 * @param {string} list The path of that list.
 * @param {string} label
 */
export function modifierField(values, list, label) {
  const { value, reason } = getAt(values, `${list}.0`) ?? {};
  return [
    number(`${list}.0.value`, label, FIELDS.Modifier.value),
    computed(list, value ? [{ value, reason: truncateName(reason ?? "") }] : []),
  ];
}

/** @param {Values} values */
export const modifierAndReason = (values) => [
  modifierField(values, "circumstances.modifiers", t("reason.modifier")),
  text("circumstances.modifiers.0.reason", t("dialog.reason")),
];

/** @param {Choice[]} grades */
export const difficultyField = (grades) =>
  choice("circumstances.difficulty", t("dialog.difficulty"), grades, FIELDS.Circumstances.difficulty);

/** @param {"assistants" | "previous_failures" | "melee_targets" | "timeframe_min" | "extra_min"} name */
export const countField = (name) =>
  number(`circumstances.${name}`, t(`dialog.${name}`), FIELDS.Circumstances[name]);

/** @param {Choice[]} skills */
export const complementaryField = (skills) =>
  choice("circumstances.complementary", t("dialog.complementary"), [["", "—"], ...skills]);

/** How long a task takes, and whether it is drawn out or rushed. */
export const paceFields = () => [
  countField("timeframe_min"),
  countField("extra_min"),
  choice("circumstances.rush", t("dialog.rush"), rushChoices()),
];

/**
 * The offer to spend Moxie on ignoring the modifiers, for an actor who has some or has already spent it.
 * @param {ActionDialog} dialog
 */
export const moxieField = ({ actor, values }) =>
  (Boolean(values.ignore_modifiers) || (actor && stored(actor).moxie.value > 0)) &&
  tick("ignore_modifiers", t("dialog.ignore_modifiers"));
