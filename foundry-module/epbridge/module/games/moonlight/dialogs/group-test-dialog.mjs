import { t } from "../../../core/i18n.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { calledField, candidateFields } from "../../../ui/forms/actor-fields.mjs";
import { choice, number, row, ticks } from "../../../ui/forms/fields.mjs";
import { skillsAmong } from "../skills.mjs";
import { ownLabel } from "../tables/tables.mjs";
import { difficultyField } from "./difficulty.mjs";
import { everyDrawFields } from "./draw-fields.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

/** The GM has several characters make the same test. */
export class GroupTestDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { ...PoolDialog.DEFAULT_OPTIONS, window: { title: "EPBRIDGE.hud.call" } };

  /** @override */
  fields() {
    const { values, card } = this;
    const everyone = [...this.actors, ...values.actors].flatMap((uuid) => find(uuid)?.actor ?? []);
    // The chosen skill stays in the list, even once nobody who has it is ticked.
    const skills = [...new Set([...skillsAmong(everyone), values.skill].filter(Boolean))];
    return [
      candidateFields(this),
      row(
        choice(
          "skill",
          t("ml.skill"),
          skills.map((name) => [name, ownLabel(name)]),
        ),
        number("modifier", t("ml.group.modifier"), FIELDS.GroupTest.modifier),
      ),
      difficultyField(values.difficulty ?? FIELDS.GroupTest.difficulty.initial),
      ticks(calledField(this)),
      // An amendment can change the pool of each character who has rolled.
      card &&
        everyDrawFields(this, t("ml.same_skill"), (n) => typeof card.report.parts[n].tally === "number"),
    ];
  }
}
