import { SKILLS } from "../../../../game-data/moonlight.mjs";
import { folded, t } from "../../../core/i18n.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { calledField, candidateFields } from "../../../ui/forms/actor-fields.mjs";
import { choice, computed, number, row, section, ticks } from "../../../ui/forms/fields.mjs";
import { sheetOf, shownName } from "../actors.mjs";
import { ownLabel } from "../tables/tables.mjs";
import { difficultyField } from "./difficulty.mjs";
import { drawFields } from "./draw-fields.mjs";

/**
 * The book's skills and these characters' own, each once.
 * @param {Actor.Implementation[]} actors
 * @param {string} chosen It stays in the list, even if nobody who has it is ticked.
 * @returns {import("../../../ui/forms/controls.mjs").Choice[]}
 */
function skillsAmong(actors, chosen) {
  const own = actors.flatMap((actor) => Object.values(sheetOf(actor).skills).map(({ name }) => name));
  const names = [...SKILLS, ...own, chosen].filter(Boolean);
  const byLabel = new Map(names.map((name) => [folded(ownLabel(name)), name]));
  return [...byLabel.values()].map((name) => [name, ownLabel(name)]);
}

/** The GM has several characters make the same test. */
export class GroupTestDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["ml-dialog"],
    position: { width: 500, top: 70 },
    window: { title: "EPBRIDGE.hud.call" },
  };

  /** @override */
  fields() {
    const { values, card } = this;
    const everyone = [...this.actors, ...values.actors].flatMap((uuid) => find(uuid)?.actor ?? []);
    return [
      candidateFields(this),
      row(
        choice("skill", t("ml.skill"), skillsAmong(everyone, values.skill)),
        number("modifier", t("ml.group.modifier"), FIELDS.GroupTest.modifier),
      ),
      difficultyField(values.difficulty ?? FIELDS.GroupTest.difficulty.initial),
      ticks(calledField()),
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
        !report.parts[n].awaited &&
        section(shownName(actor), drawFields(this, path, actor, t("ml.same_skill"))),
    ];
  }
}
