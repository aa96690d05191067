import { MINDS } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choicesOf, ladder } from "../../../ui/forms/controls.mjs";
import { stored } from "../models/character.mjs";
import { AttemptDialog } from "../skill-tests/attempt-dialog.mjs";
import { sheetlessTargets } from "../targets.mjs";

/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */
/** @import { Choice } from "../../../ui/forms/controls.mjs" */

/**
 * @param {Actor.Implementation | undefined} actor
 * @param {string} sleight
 */
export const isAimed = (actor, sleight) =>
  Boolean(actor && stored(actor).derived.sleights.find(({ key }) => key === sleight)?.aimed);

export class SleightDialog extends AttemptDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.psi.title" } };

  /**
   * @override
   * @param {Omit<Wire.Act, "type">} act
   */
  static mustAsk({ action, actors }) {
    return (
      sheetlessTargets().length > 0 &&
      isAimed(find(actors[0])?.actor, /** @type {Wire.UseSleight} */ (action).sleight)
    );
  }

  /** @override */
  get aimed() {
    return isAimed(this.actor, this.values.sleight);
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const { actor } = this;
    const rows = actor ? stored(actor).derived.sleights : [];
    const known = rows.map(({ key }) => /** @type {Choice} */ ([key, actor?.items.get(key)?.name ?? ""]));
    const sleight = { name: "sleight", label: t("psi.title"), choices: known };
    if (!this.aimed) return [[sleight]];
    const stabs =
      /** @type {any} */ (actor?.items.get(this.values.sleight)?.system)?.model === "psychic-stab";
    const { penetration, distance_m } = FIELDS.UseSleight;
    return [
      [
        sleight,
        { name: "mind", label: t("psi.mind.label"), choices: ladder("psi.mind", MINDS) },
        {
          name: "distance_m",
          label: t("psi.distance_field"),
          bounds: { ...distance_m, step: "any" },
          hint: t("psi.measured"),
        },
      ],
      [
        stabs && {
          name: "critical",
          label: t("psi.critical.label"),
          choices: choicesOf("psi.critical", ["double", "bypass"]),
        },
        stabs && { name: "penetration", label: t("psi.penetration_field"), bounds: penetration },
      ],
      ["willing", "asleep", "touching", "static"].map((name) => ({ name, label: t(`psi.option.${name}`) })),
      ...this.testFields(),
    ];
  }

  /**
   * @override
   * @returns {Rows}
   */
  rarer() {
    const bounds = FIELDS.UseSleight.resist_modifier;
    const resistance = { name: "resist_modifier", label: t("psi.resist_modifier"), bounds };
    return this.aimed ? [[resistance], ...this.taskFields()] : [];
  }

  /** @override */
  get verb() {
    return t("psi.use");
  }
}
