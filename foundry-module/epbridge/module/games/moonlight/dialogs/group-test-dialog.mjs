import { t } from "../../../core/i18n.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { calledField, candidateFields } from "../../../ui/forms/actor-fields.mjs";
import { choice, computed, number, row, section, ticks } from "../../../ui/forms/fields.mjs";
import { shownName } from "../actors.mjs";
import { skillsAmong } from "../skills.mjs";
import { ownLabel } from "../tables/tables.mjs";
import { difficultyField } from "./difficulty.mjs";
import { drawFields } from "./draw-fields.mjs";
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
      card && this.actors.map((uuid, n) => this.#poolFields(card, uuid, n)),
    ];
  }

  /**
   * An amendment can change the pool of each character who has rolled.
   * @param {Wire.Card} card
   * @param {string} uuid
   * @param {number} n
   */
  #poolFields({ report }, uuid, n) {
    const [actor, path] = [find(uuid)?.actor, `draws.${n}`];
    return [
      computed(path, this.values.draws?.[n] ?? {}),
      actor &&
        typeof report.parts[n].tally === "number" &&
        section(shownName(actor), drawFields(this, path, actor, t("ml.same_skill"))),
    ];
  }
}
