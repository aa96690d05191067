import { t } from "../../../core/i18n.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { candidateFields } from "../../../ui/forms/actor-fields.mjs";
import { carried, choice, note, number, row, tick } from "../../../ui/forms/fields.mjs";
import { MOONLIGHT, VEHICLE, shownName } from "../actors.mjs";
import { labelOf, rowsOf } from "../tables/tables.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */

/** The roll to get over a condition, one's own or a patient's. */
export class RecoveryDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.condition.recovery" } };

  /** @param {import("../../../ui/forms/action-dialog.mjs").Opening} opening */
  constructor(opening) {
    super(opening);
    this.values.patient ??= opening.targets?.[0];
  }

  /** @override */
  usualSkill() {
    const { skill, other_skill } = rowsOf("conditions")[this.values.condition] ?? {};
    return t(skill || other_skill ? "ml.condition.usual_skill" : "ml.pick_one");
  }

  /**
   * @override
   * @param {Actor.Implementation} roller
   */
  purposeFields(roller) {
    const patient = this.chosen("patient", MOONLIGHT) ?? this.chosen("patient", VEHICLE);
    return [
      carried("condition"),
      patient && patient !== roller && note(t("ml.condition.treat", { name: shownName(patient) })),
    ];
  }

  /** @override */
  purposeTargets() {
    return [this.values.patient];
  }
}

/** The GM gives or clears a condition. */
export class InflictDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.condition.one_of" } };

  /** @override */
  fields() {
    const rows = rowsOf("conditions");
    const conditions = Object.entries(rows).map(
      ([key, { track, name }]) =>
        /** @type {Choice} */ ([key, `${t(`ml.track.${track}`)} · ${labelOf(name)}`]),
    );
    return [
      // The card's condition stays, even if the GM has since deleted it from the table.
      carried("condition"),
      candidateFields(this),
      row(
        choice("condition", t("ml.condition.one_of"), conditions),
        rows[this.values.condition]?.variable &&
          number("n", t("ml.condition.n"), { ...FIELDS.Inflict.n, required: true, placeholder: "" }),
      ),
      tick("clear", t("ml.condition.clearing")),
    ];
  }

  /** @override */
  get verb() {
    return t("damage.apply");
  }
}
