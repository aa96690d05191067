import { TOOLS, TREATMENTS } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choicesOf, ladder } from "../../../ui/forms/controls.mjs";
import { AttemptDialog } from "../skill-tests/attempt-dialog.mjs";
import { sheetlessTargets } from "../targets.mjs";

/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */

export class TreatDialog extends AttemptDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.heal.title" } };

  /**
   * A target on the other side is more likely left over from a fight than meant as the patient.
   * @override
   * @param {Omit<Wire.Act, "type">} act
   */
  static mustAsk({ actors, targets = [] }) {
    const sides = new Set([...actors, ...targets].map((uuid) => find(uuid)?.actor.hasPlayerOwner));
    return sides.size > 1 || sheetlessTargets().length > 0;
  }

  /** @override */
  get aimed() {
    return true;
  }

  get #rolls() {
    return ["", "first_aid", "surgery", "repair"].includes(this.values.method ?? "");
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const { method = "" } = this.values;
    return [
      [this.subjectField(t("deed.patient"), t("deed.oneself"))],
      [
        {
          name: "method",
          label: t("heal.method.label"),
          choices: [["", t("heal.method.usual")], ...choicesOf("heal.method", TREATMENTS)],
        },
        method === "surgery" && {
          name: "hours",
          label: t("heal.hours"),
          bounds: FIELDS.Treat.hours,
          hint: "1",
        },
        method === "repair" && {
          name: "tool",
          label: t("heal.tool.label"),
          choices: ladder("heal.tool", TOOLS),
        },
      ],
      [game.user.isGM && ["", "first_aid"].includes(method) && { name: "anyway", label: t("heal.anyway") }],
      ...(this.#rolls ? this.testFields() : []),
    ];
  }

  /**
   * @override
   * @returns {Rows}
   */
  rarer() {
    return this.#rolls ? this.taskFields({ skill: true }) : [];
  }

  /** @override */
  get verb() {
    return t(this.#rolls ? "dialog.roll" : "damage.apply");
  }
}
