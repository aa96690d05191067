import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { labelled, named, numberBox, picker, tickBox } from "../../../ui/forms/controls.mjs";
import { MOONLIGHT, VEHICLE, shownName } from "../actors.mjs";
import { labelOf, rowsOf } from "../tables/tables.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */

export class RecoveryDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.condition.recovery" } };

  /** @param {import("../../../ui/forms/action-dialog.mjs").Subject} subject */
  constructor(subject) {
    super(subject);
    this.values.patient ??= subject.targets?.[0] ?? "";
  }

  /** @override */
  usualSkill() {
    const row = rowsOf("conditions")[this.values.condition];
    return t(row?.skill || row?.other_skill ? "ml.condition.usual_skill" : "ml.pick_one");
  }

  /**
   * @override
   * @param {Actor.Implementation} roller
   */
  purposeFields(roller) {
    const patient = this.chosen("patient", MOONLIGHT) ?? this.chosen("patient", VEHICLE);
    return html`${patient && patient !== roller && html`<p class="ep-hint">${t("ml.condition.treat", { name: shownName(patient) })}</p>`}`;
  }

  /** @override */
  purpose() {
    return {
      action: { type: "ml.recover", condition: this.values.condition },
      targets: [this.values.patient],
    };
  }
}

/** Amends a condition that the GM has given or cleared. */
export class InflictDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.condition.one_of" } };

  /**
   * @override
   * @param {Required<Wire.Inflict>} action
   */
  static valuesOf({ condition, n, clear }) {
    return { condition, n: String(n), clear: clear ? "on" : "" };
  }

  /** @override */
  build() {
    const { condition, clear } = this.values;
    return {
      action: /** @type {const} */ ({
        type: "ml.inflict",
        condition,
        n: this.number("n") || 1,
        clear: Boolean(clear),
      }),
    };
  }

  /** @override */
  fields() {
    const [{ condition, n, clear }, rows] = [this.values, rowsOf("conditions")];
    const listed = Object.entries(rows).map(
      ([key, row]) => /** @type {Choice} */ ([key, `${t(`ml.track.${row.track}`)} · ${labelOf(row.name)}`]),
    );
    return html`${this.subjectView()}<div class="ep-row">
        ${labelled(t("ml.condition.one_of"), picker(named("condition"), condition, listed))}
        ${rows[condition]?.variable && labelled(t("ml.condition.n"), numberBox(html`name="n" required`, n, FIELDS.Inflict.n))}
      </div>${tickBox(named("clear"), clear, t("ml.condition.clearing"))}`;
  }

  /** @override */
  get verb() {
    return t("damage.apply");
  }
}
