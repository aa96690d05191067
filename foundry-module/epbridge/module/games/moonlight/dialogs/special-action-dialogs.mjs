// Picking an action from the tables of hacking, Ego subversion or psi. The protocol calls such an action a `deed`.

import { INTRUSION_SKILL, SPECIAL_ACTION_KINDS, UNLISTED } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { carried, choice, computed, tick } from "../../../ui/forms/fields.mjs";
import { labelOf, rowsOf } from "../tables/tables.mjs";
import { difficultyField, rungName } from "./difficulty.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */
/** @import { Values } from "../../../ui/forms/fields.mjs" */

/**
 * The list of actions, and a difficulty for one that the tables do not have.
 * @param {"intrusion" | "psi"} discipline
 * @param {Values} values
 */
function specialActionFields(discipline, values) {
  const listed = SPECIAL_ACTION_KINDS[discipline].flatMap((kind) =>
    Object.entries(rowsOf("deeds"))
      .filter(([, row]) => row.kind === kind)
      .map(
        ([key, { name, difficulty }]) =>
          /** @type {Choice} */ ([key, `${labelOf(name)} (${rungName(difficulty)})`, t(`ml.kind.${kind}`)]),
      ),
  );
  const { deed = listed[0]?.[0] } = values;
  const mayRefuse = discipline === "psi" && typeof rowsOf("deeds")[deed]?.unwilling === "number";
  return [
    computed("deed", deed),
    choice("deed", t("ml.deed.action"), [...listed, ["", t("ml.deed.unlisted")]], { initial: deed }),
    !deed && [carried("difficulty"), difficultyField(values.difficulty ?? UNLISTED[discipline])],
    mayRefuse && tick("willing", t("ml.deed.willing")),
  ];
}

export class IntrusionDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.deed.intrusion_test" } };

  /** @override */
  usualSkill() {
    return t("ml.by_default", { skill: labelOf(INTRUSION_SKILL) });
  }

  /** @override */
  purposeFields() {
    return specialActionFields("intrusion", this.values);
  }
}

export class PsiDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.deed.psi" } };

  /** @override */
  purposeFields() {
    return specialActionFields("psi", this.values);
  }
}
