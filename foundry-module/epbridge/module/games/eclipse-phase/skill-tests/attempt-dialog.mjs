import { MODIFIERS } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ladder } from "../../../ui/forms/controls.mjs";
import { FormDialog } from "../../../ui/forms/form-dialog.mjs";
import { party, stored } from "../models/character.mjs";
import { learnedSkillsOf, rushChoices } from "./skills.mjs";

/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */

/** For an action that begins with a test: its difficulty, helpers, pace and Moxie come with it. */
export class AttemptDialog extends FormDialog {
  /**
   * @override
   * @param {any} action
   */
  static valuesOf(action) {
    const [modifier] = action.circumstances?.modifiers ?? [];
    const values = super.valuesOf(action);
    return { ...values, ...(modifier && { bonus: String(modifier.value), reason: modifier.reason ?? "" }) };
  }

  /** @returns {Rows} */
  testFields() {
    const { average, ...others } = MODIFIERS.difficulty;
    const moxie = this.values.ignore_modifiers || (this.actor && stored(this.actor).moxie.value > 0);
    return [
      [
        {
          name: "circumstances.difficulty",
          label: t("dialog.difficulty"),
          choices: ladder("difficulty", { average, ...others }),
        },
        { name: "bonus", label: t("reason.modifier"), bounds: FIELDS.Modifier.value },
        { name: "reason", label: t("dialog.reason"), text: true },
      ],
      [Boolean(moxie) && { name: "ignore_modifiers", label: t("dialog.ignore_modifiers") }],
    ];
  }

  /**
   * @param {{skill?: boolean}} [options] With `skill`, another may be rolled than the usual one.
   * @returns {Rows}
   */
  taskFields({ skill = false } = {}) {
    const count = (
      /** @type {"assistants" | "previous_failures" | "timeframe_min" | "extra_min"} */ name,
    ) => ({
      name: `circumstances.${name}`,
      label: t(`dialog.${name}`),
      bounds: FIELDS.Circumstances[name],
    });
    const skills = learnedSkillsOf(this.actor ? [this.actor] : []);
    return [
      [
        skill && {
          name: "skill",
          label: t("dialog.roll_what"),
          choices: [["", t("deed.usual_skill")], ...skills],
        },
        {
          name: "circumstances.complementary",
          label: t("dialog.complementary"),
          choices: [["", "—"], ...skills],
        },
      ],
      [count("assistants"), count("previous_failures")],
      [
        count("timeframe_min"),
        count("extra_min"),
        { name: "circumstances.rush", label: t("dialog.rush"), choices: rushChoices(), read: Number },
      ],
      [
        { name: "circumstances.specialization", label: t("modifier.specialization") },
        ...this.#friends.map(({ id, name }) => ({
          name: `helpers.${id}`,
          label: t("reason.helper", { helper: name }),
        })),
      ],
    ];
  }

  get #friends() {
    return this.card || !this.actor?.hasPlayerOwner ? [] : party().filter(({ id }) => id !== this.actor?.id);
  }

  /**
   * @override
   * @returns {Record<string, any>}
   */
  action() {
    const { bonus, reason = "", helpers, ...action } = super.action();
    if (bonus) foundry.utils.setProperty(action, "circumstances.modifiers", [{ value: bonus, reason }]);
    return action;
  }

  /**
   * @override
   * @returns {ReturnType<FormDialog["build"]>}
   */
  build() {
    const [built, helpers] = [super.build(), this.#friends.filter(({ id }) => this.values[`helpers.${id}`])];
    return built && { ...built, helpers: helpers.map(({ uuid }) => uuid) };
  }
}
