import { NETWORKS } from "../../documents/character.mjs";
import { FIELDS } from "../../generated/protocol.mjs";
import { choicesOf } from "../controls.mjs";
import { t } from "../../words.mjs";
import { AttemptDialog } from "./form.mjs";

/** @import { Rows } from "./form.mjs" */

export class FavorDialog extends AttemptDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.favor.title" } };

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const { burn, discretion, extra } = FIELDS.SeekFavor;
    const levels = choicesOf("favor.level", ["1", "2", "3", "4", "5"]);
    return [
      [{ name: "level", label: t("favor.level.label"), choices: levels, abreast: true, read: Number }],
      [
        { name: "network", label: t("favor.network"), choices: choicesOf("rep", NETWORKS) },
        {
          name: "if_used",
          label: t("favor.if_used.label"),
          choices: choicesOf("favor.if_used", ["refuse", "higher", "burn"]),
        },
      ],
      [
        { name: "burn", label: t("favor.burning"), bounds: burn },
        { name: "discretion", label: t("favor.discretion_field"), bounds: discretion },
        { name: "extra", label: t("favor.extra"), bounds: extra },
      ],
      [{ name: "paid", label: t("favor.in_credits") }],
    ];
  }

  /**
   * @override
   * @returns {Rows}
   */
  rarer() {
    return [...this.testFields(), ...this.taskFields({ skill: true })];
  }
}
