import { STRESS_CAUSES } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { GroupDialog } from "../../../ui/forms/group-dialog.mjs";
import { membersOf } from "../../../ui/forms/members.mjs";
import { isCharacter } from "../models/character.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */
/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */

const CAUSES = /** @type {Record<string, string>} */ (STRESS_CAUSES);

export class StressDialog extends GroupDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.horror.title" } };

  /** @override */
  asksPlayersBox = "called";

  /** @param {string[]} uuids Those who start ticked. */
  static open(uuids) {
    const chosen = uuids
      .map((uuid) => find(uuid)?.actor)
      .filter(isCharacter)
      .map(({ uuid }) => uuid);
    return new this({ actors: [], values: { type: "ep.stress" } }).offer(
      membersOf(isCharacter),
      ({ actor }) => chosen.includes(actor.uuid),
    );
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const causes = Object.entries(CAUSES).map(
      ([key, dice]) =>
        /** @type {Choice} */ ([key, t("deed.dice", { reason: t(`horror.cause.${key}`), dice })]),
    );
    return [
      [{ name: "cause", label: t("horror.cause_label"), choices: [["", t("horror.typed")], ...causes] }],
      [
        {
          name: "amount",
          label: t("stress.value"),
          text: "amount",
          hint: CAUSES[this.values.cause] ?? t("horror.example"),
        },
        { name: "modifier", label: t("horror.modifier"), bounds: FIELDS.StressTest.modifier },
      ],
      [{ name: "called", label: t("deed.called") }],
    ];
  }

  /** @override */
  hint() {
    const halves = (this.values.amount || CAUSES[this.values.cause] || "").includes("↓");
    return super.hint() || (halves && t("horror.rounds_down"));
  }
}
