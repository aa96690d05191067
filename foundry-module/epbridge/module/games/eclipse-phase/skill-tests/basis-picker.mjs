// The fields that choose what a side rolls: a skill, or up to three aptitudes.

import { APTITUDES } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { labelled, named, picker } from "../../../ui/forms/controls.mjs";
import { skillsOf } from "./skills.mjs";

/** @import { Values } from "../../../ui/forms/action-dialog.mjs" */
/** @import { Choice } from "../../../ui/forms/controls.mjs" */

const SLOTS = [0, 1, 2];

/**
 * @param {string} side
 * @param {Wire.Basis} basis
 * @returns {Values}
 */
export const basisValues = (side, { skill, aptitudes = [], halved }) => ({
  [`${side}_skill`]: skill ?? "",
  [`${side}_halved`]: halved ? "on" : "",
  ...Object.fromEntries(SLOTS.map((n) => [`${side}_${n}`, aptitudes.length ? (aptitudes[n] ?? "") : "WIL"])),
});

/**
 * @param {string} side
 * @param {Values} values
 * @returns {Wire.Basis}
 */
export function basisOf(side, values) {
  const [skill, halved] = [values[`${side}_skill`], Boolean(values[`${side}_halved`])];
  const aptitudes = /** @type {any[]} */ (SLOTS.map((n) => values[`${side}_${n}`]).filter(Boolean));
  return skill ? { skill, halved } : { aptitudes, halved };
}

/**
 * @param {string} side
 * @param {Values} values
 * @param {string} label
 * @param {Actor.Implementation[]} actors Whose own skills are listed beside the book's.
 */
export function basisPicker(side, values, label, actors) {
  const skill = values[`${side}_skill`];
  const aptitudes = APTITUDES.map((key) => /** @type {Choice} */ ([key, t(`aptitude.${key}.short`)]));
  const slots = SLOTS.map((n) => {
    const binding = html`name="${side}_${n}" aria-label="${t("dialog.aptitude_slot", { number: n + 1 })}"`;
    return picker(binding, values[`${side}_${n}`], n ? [["", "—"], ...aptitudes] : aptitudes);
  });
  return html`
    ${labelled(label, picker(named(`${side}_skill`), skill, [["", t("dialog.aptitudes")], ...skillsOf(actors)]))}
    ${!skill && html`<div class="ep-aptitude-sum">${slots[0]} + ${slots[1]} + ${slots[2]}</div>`}`;
}
