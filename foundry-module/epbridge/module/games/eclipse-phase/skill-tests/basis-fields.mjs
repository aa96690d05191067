// The fields that choose what one side of a test rolls: a skill, or the sum of up to three aptitudes.

import { APTITUDES } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { choice, computed, group } from "../../../ui/forms/fields.mjs";
import { skillsOf } from "./skills.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */

/** @typedef {{skill: string | null, aptitudes: (string | null)[], halved: boolean}} Filled */

const SLOTS = [0, 1, 2];

/**
 * A basis with a value for each of its fields. A skill gets aptitudes too, in case the user switches to them.
 * @param {Partial<Filled>} basis
 * @returns {Filled}
 */
export const filled = ({ skill = null, aptitudes = [], halved = false }) => ({
  skill,
  aptitudes: SLOTS.map((n) => (aptitudes.length > 0 ? (aptitudes[n] ?? null) : "WIL")),
  halved,
});

/**
 * @param {Filled} basis
 * @returns {Partial<Filled>} As the bridge takes it: a skill or aptitudes, but not both.
 */
export const chosen = ({ skill, aptitudes, halved }) =>
  skill ? { skill, halved } : { aptitudes: aptitudes.filter(Boolean), halved };

/**
 * @param {string} path
 * @param {Filled} basis What the fields show.
 * @param {string} label
 * @param {Actor.Implementation[]} actors Whose own skills are listed beside the book's.
 */
export function basisFields(path, basis, label, actors) {
  const aptitudes = APTITUDES.map((key) => /** @type {Choice} */ ([key, t(`aptitude.${key}.short`)]));
  const slots = SLOTS.map((n) =>
    choice(
      `${path}.aptitudes.${n}`,
      t("dialog.aptitude_slot", { number: n + 1 }),
      n > 0 ? [["", "—"], ...aptitudes] : aptitudes,
      { initial: basis.aptitudes[n], bare: true },
    ),
  );
  return [
    choice(`${path}.skill`, label, [["", t("dialog.aptitudes")], ...skillsOf(actors)], {
      initial: basis.skill,
    }),
    !basis.skill && group(([a, b, c]) => html`<div class="ep-aptitude-sum">${a} + ${b} + ${c}</div>`, slots),
    computed(path, chosen(basis)),
  ];
}
