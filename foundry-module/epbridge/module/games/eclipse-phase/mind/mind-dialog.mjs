import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { AttemptDialog } from "../skill-tests/attempt-dialog.mjs";
import { isFork, originOf } from "./fork.mjs";

/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */
/** @import { Choice } from "../../../ui/forms/controls.mjs" */

const KINDS = {
  "ep.therapy": "mind.therapy",
  "ep.psychosurgery": "skill.psychosurgery",
  "ep.merge": "mind.merge",
};

export class MindDialog extends AttemptDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.mind.title" } };

  /** @override */
  get aimed() {
    return true;
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const { type } = this.values;
    const kinds = Object.entries(KINDS).map(([key, words]) => /** @type {Choice} */ ([key, t(words)]));
    const [surgery, hours] = [
      type === "ep.psychosurgery",
      { ...FIELDS.MergeForks.hours, step: /** @type {const} */ ("any") },
    ];
    return [
      [!this.card && { name: "type", label: t("mind.kind"), choices: kinds, abreast: true }],
      [
        this.#subjectField(),
        type === "ep.therapy" && {
          name: "points",
          label: t("mind.points"),
          bounds: FIELDS.Therapy.points,
          hint: t("mind.all"),
        },
        type === "ep.merge" && {
          name: "hours",
          label: t("mind.hours"),
          bounds: hours,
          hint: t("mind.fork_age"),
        },
      ],
      [
        surgery && { name: "procedure", label: t("mind.procedure"), text: true },
        surgery && { name: "amount", label: t("stress.value"), text: "amount", hint: "0" },
      ],
      [surgery && { name: "therapeutic", label: t("mind.therapeutic") }],
      ...this.testFields(),
    ];
  }

  #subjectField() {
    const { type } = this.values;
    if (type === "ep.merge") return this.subjectField(t("lasting.fork"), null, isFork);
    return this.subjectField(t("deed.patient"), type === "ep.therapy" ? t("deed.oneself") : null);
  }

  /**
   * A fork that is chosen in the list goes back into the ego that it came from.
   * @override
   */
  targets() {
    const { type, subject } = this.values;
    const chosen = type === "ep.merge" && subject && find(subject)?.actor;
    if (!chosen) return super.targets();
    if (!isFork(chosen)) return this.targeted.map(({ uuid }) => uuid);
    const origin = originOf(chosen);
    return origin && origin.uuid !== this.actor?.uuid ? [referenceTo(origin), subject] : [subject];
  }

  /**
   * @override
   * @returns {Rows}
   */
  rarer() {
    return this.taskFields({ skill: this.values.type === "ep.therapy" });
  }

  /** @override */
  hint() {
    return !this.card && t(`mind.hint.${this.values.type.replace("ep.", "")}`);
  }
}
