// Picking an action from the tables of hacking, Ego subversion or psi. The protocol calls such an action a `deed`.

import { DEED_KINDS, INTRUSION_SKILL, UNLISTED } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { carried, choice, computed, tick } from "../../../ui/forms/fields.mjs";
import { labelOf, rowsOf } from "../tables/tables.mjs";
import { difficultyField, rungName } from "./difficulty.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */
/** @import { Values } from "../../../ui/forms/fields.mjs" */

/**
 * The list of actions, and a difficulty for one that the tables do not have.
 * @param {"intrusion" | "psi"} art
 * @param {Values} values
 */
function deedFields(art, values) {
  const listed = DEED_KINDS[art].flatMap((kind) =>
    Object.entries(rowsOf("deeds"))
      .filter(([, row]) => row.kind === kind)
      .map(
        ([key, { name, difficulty }]) =>
          /** @type {Choice} */ ([key, `${labelOf(name)} (${rungName(difficulty)})`, t(`ml.kind.${kind}`)]),
      ),
  );
  const { deed = listed[0]?.[0] } = values;
  const mayRefuse = art === "psi" && typeof rowsOf("deeds")[deed]?.unwilling === "number";
  return [
    computed("deed", deed),
    choice("deed", t("ml.deed.action"), [...listed, ["", t("ml.deed.unlisted")]], { initial: deed }),
    !deed && [carried("difficulty"), difficultyField(values.difficulty ?? UNLISTED[art])],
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
    return deedFields("intrusion", this.values);
  }
}

export class PsiDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.deed.psi" } };

  /** @override */
  purposeFields() {
    return deedFields("psi", this.values);
  }
}
