// A morph's or a piece of armour's fields, on its own sheet or on its owner's.

import { APTITUDES } from "../../../game-data/eclipse-phase.mjs";
import { FIELDS } from "../../generated/protocol.mjs";
import { MORPH } from "../../ids.mjs";
import { t } from "../../words.mjs";
import { labelled, numberBox, picker, textBox } from "../controls.mjs";
import { html } from "../markup.mjs";
import { at } from "./editing.mjs";

/** @import { Choice } from "../controls.mjs" */

const KINDS = ["biomorph", "pod", "synthmorph", "bot", "infomorph"];
const STACKING = ["layer", "vest", "clothing", "free", "exclusive", "shell"];
const MORPH_NUMBERS = /** @type {const} */ ([
  "durability",
  "energy",
  "kinetic",
  "aptitude_max",
  "speed_bonus",
  "initiative_steps",
  "wounds_ignored",
]);

/** @param {Item.Implementation} item */
export function itemFields(item) {
  const system = /** @type {Record<string, any>} */ (item.toObject().system);
  const bound = (/** @type {string} */ name, label = "") => at(`system.${name}`, { item: item.id, label });
  const number = (/** @type {string} */ name, /** @type {{min: number, max: number}} */ bounds) =>
    labelled(t(`item.${name}`), numberBox(bound(name), system[name], bounds));
  const choice = (/** @type {string} */ name, /** @type {string[]} */ values) => {
    const choices = values.map((value) => /** @type {Choice} */ ([value, t(`item.${name}.${value}`)]));
    return labelled(t(`item.${name}.label`), picker(bound(name), system[name], choices));
  };
  const name = labelled(t("sheet.name"), textBox(at("name", { item: item.id }), item.name));

  if (/** @type {string} */ (item.type) !== MORPH) {
    return html`<div class="ep-row">${name} ${number("energy", FIELDS.Armor.energy)}
      ${number("kinetic", FIELDS.Armor.kinetic)} ${choice("stacking", STACKING)}</div>`;
  }
  const bonusRow = (/** @type {"bonuses" | "implants"} */ row) =>
    html`<tr><th scope="row">${t(`item.${row}`)}</th>${APTITUDES.map((key) => {
      const binding = bound(`${row}.${key}`, `${t(`item.${row}`)}, ${t(`aptitude.${key}.name`)}`);
      return html`<td>${numberBox(binding, system[row][key] || "", FIELDS.Morph[row], 0)}</td>`;
    })}</tr>`;
  return html`<div class="ep-row">${name} ${choice("kind", KINDS)}</div>
    <div class="ep-grid">${MORPH_NUMBERS.map((key) => number(key, FIELDS.Morph[key]))}</div>
    <table class="ep-table"><thead>${aptitudeHeads()}</thead>
      <tbody>${bonusRow("bonuses")}${bonusRow("implants")}</tbody></table>`;
}

export const aptitudeHeads = () =>
  html`<tr><td></td>${APTITUDES.map((key) => html`<th scope="col">${t(`aptitude.${key}.short`)}</th>`)}</tr>`;
