import { NETWORKS } from "../../../../game-data/eclipse-phase.mjs";
import { t, tell } from "../../../core/i18n.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { stored } from "../models/character.mjs";
import { AttemptDialog } from "../skill-tests/attempt-dialog.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */
/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */

export class FavorDialog extends AttemptDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.favor.title" } };

  /** The favours of this network that are used up. */
  get #used() {
    if (!this.actor) return [];
    const [{ lasting, derived }, network] = [stored(this.actor), this.values.network || NETWORKS[0]];
    return derived.lasting
      .map((row) => ({ ...lasting[row.key], ...row }))
      .filter(({ kind, what, ended }) => kind === "favor" && what === network && !ended);
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const rep = this.actor ? stored(this.actor).rep : {};
    const networks = NETWORKS.map(
      (key) => /** @type {Choice} */ ([key, `${t(`rep.${key}`)} ${rep[key] ?? 0}`]),
    );
    const levels = choicesOf("favor.level", ["1", "2", "3", "4", "5"]);
    const isUsed = !this.values.paid && this.#used.some(({ level }) => level === (this.number("level") || 1));
    return [
      [
        { name: "network", label: t("favor.network"), choices: networks },
        { name: "burn", label: t("favor.burning"), bounds: FIELDS.SeekFavor.burn },
      ],
      [{ name: "level", label: t("favor.level.label"), choices: levels, abreast: true, read: Number }],
      [
        (isUsed || Boolean(this.card)) && {
          name: "if_used",
          label: t("favor.if_used.label"),
          choices: choicesOf("favor.if_used", ["refuse", "higher", "burn"]),
          abreast: true,
        },
      ],
      [{ name: "paid", label: t("favor.in_credits") }],
    ];
  }

  /**
   * @override
   * @returns {Rows}
   */
  rarer() {
    const { discretion, extra } = FIELDS.SeekFavor;
    return [
      [
        { name: "discretion", label: t("favor.discretion_field"), bounds: discretion },
        { name: "extra", label: t("favor.extra"), bounds: extra },
      ],
      ...this.testFields(),
      ...this.taskFields({ skill: true }),
    ];
  }

  /** @override */
  hint() {
    const levels = this.#used.map(({ level, time }) =>
      t("lasting.with_time", { what: t(`favor.level.${level}`), time: time ? tell(time) : "" }),
    );
    return !this.card && levels.length > 0 && t("favor.used", { levels: levels.join(" · ") });
  }
}
