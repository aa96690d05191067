// An Item's fields, on its own sheet or on its owner's.

import {
  APTITUDES,
  FIRE_MODES,
  GEAR_ITEM_KINDS,
  GEAR_ITEM_NUMBERS,
} from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { BLANK_WEAPON, FIELDS } from "../../../generated/protocol.mjs";
import {
  amountBox,
  counterBox,
  labelled,
  numberBox,
  picker,
  textBox,
  tickBox,
} from "../../../ui/forms/controls.mjs";
import { at } from "../../../ui/forms/editing.mjs";
import { GEAR_ITEM, MORPH, WEAPON } from "../ids.mjs";
import { itemsOf } from "../models/character.mjs";
import { skillsOf } from "../skill-tests/skills.mjs";
import { catalogChoices } from "./catalog.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */

const KINDS = ["biomorph", "pod", "synthmorph", "bot", "infomorph"];
const STACKING = ["layer", "vest", "clothing", "free", "exclusive", "shell"];
const MORPH_NUMBERS = /** @type {const} */ ([
  "durability",
  "energy",
  "kinetic",
  "aptitude_max",
  "speed_bonus",
  "wounds_ignored",
  "walk_m",
  "run_m",
]);

/** These are written with a sign, so a sign in their box is not a change. */
const MODIFIERS = ["ap", "speed_bonus", "falloff"];

const WEAPON_KINDS = ["melee", "firearm", "railgun", "beam", "spray", "exotic", "seeker", "grenade"];
const AREAS = ["none", "cone", "blast", "uniform", "radius"];
const RANGES = /** @type {const} */ (["short_m", "medium_m", "long_m", "extreme_m"]);
const TRAITS = Object.entries(BLANK_WEAPON).flatMap(([key, usual]) => (usual === false ? key : []));

/** @returns {Choice[]} */
const sleights = () => [["", "—"], ...catalogChoices(({ system }) => system.kind === "sleight")];

/** @param {Item.Implementation} item */
export function itemFields(item) {
  const system = /** @type {Record<string, any>} */ (item.toObject().system);
  const bound = (/** @type {string} */ name, label = "") => at(`system.${name}`, { item: item.id, label });
  const number = (/** @type {string} */ name, /** @type {Parameters<typeof numberBox>[2]} */ bounds) =>
    labelled(
      t(`item.${name}`),
      (MODIFIERS.includes(name) ? numberBox : counterBox)(bound(name), system[name], bounds),
    );
  const choice = (/** @type {string} */ name, /** @type {string[]} */ values, words = name) => {
    const choices = values.map((value) => /** @type {Choice} */ ([value, t(`item.${words}.${value}`)]));
    return labelled(t(`item.${words}.label`), picker(bound(name), system[name], choices));
  };
  const name = labelled(t("sheet.name"), textBox(at("name", { item: item.id }), item.name));

  if (/** @type {string} */ (item.type) === WEAPON) {
    const { Weapon: bounds } = FIELDS;
    const metres = (/** @type {(typeof RANGES)[number] | "radius_m"} */ key) =>
      number(key, { ...bounds[key], step: "any" });
    const sized = ["grenade", "seeker"].includes(system.kind);
    return html`<div class="ep-row">${name} ${labelled(t("damage.value"), amountBox(html`${bound("dv")} required`, system.dv))}
        ${number("ap", bounds.ap)} ${number("capacity", bounds.capacity)}</div>
      <details class="ep-more"><summary>${t("dialog.more")}</summary>
        <div class="ep-grid">
          ${choice("kind", WEAPON_KINDS, "weapon_kind")}
          ${labelled(t("sheet.skill"), picker(bound("skill"), system.skill, skillsOf(item.actor ? [item.actor] : [])))}
          ${choice("armor_type", bounds.armor_type.choices)} ${choice("area", AREAS)}
          ${sized ? choice("size", bounds.size.choices) : system.kind !== "melee" && RANGES.map(metres)}
          ${!["none", "cone"].includes(system.area) && [metres("radius_m"), number("falloff", bounds.falloff)]}
        </div>
        <div class="ep-ticks">${FIRE_MODES.map((mode) => tickBox(bound(`modes.${mode}`), system.modes[mode], t(`fire.${mode}`)))}</div>
        <div class="ep-ticks">${TRAITS.map((key) => tickBox(bound(key), system[key], t(`item.${key}`)))}</div>
      </details>`;
  }
  if (/** @type {string} */ (item.type) === GEAR_ITEM) {
    return html`<div class="ep-row">${name} ${choice("kind", GEAR_ITEM_KINDS, "asset_kind")}
      ${system.kind === "sleight" && labelled(t("psi.works_as"), picker(bound("model"), system.model, sleights()))}</div> ${modifierFields(item)}`;
  }
  if (/** @type {string} */ (item.type) !== MORPH) {
    return html`<div class="ep-row">${name} ${number("energy", FIELDS.Armor.energy)}
      ${number("kinetic", FIELDS.Armor.kinetic)} ${choice("stacking", STACKING)}</div>`;
  }
  return html`<div class="ep-row">${name} ${choice("kind", KINDS)}</div>
    <div class="ep-grid">${MORPH_NUMBERS.map((key) => number(key, FIELDS.Morph[key]))}</div>
    ${bonusTable(item, "bonuses", t("item.bonuses"), FIELDS.Morph.bonuses)}`;
}

/**
 * @param {Item.Implementation} item
 * @param {string} row
 * @param {string} title
 * @param {{min: number, max: number}} bounds
 */
function bonusTable(item, row, title, bounds) {
  const bonuses = /** @type {Record<string, any>} */ (item.toObject().system)[row];
  const cells = APTITUDES.map((key) => {
    const label = `${title}, ${t(`aptitude.${key}.name`)}`;
    return html`<td>${numberBox(at(`system.${row}.${key}`, { item: item.id, label }), bonuses[key] || "", bounds, 0)}</td>`;
  });
  return html`<table class="ep-table"><thead>${aptitudeHeads()}</thead>
    <tbody><tr><th scope="row">${title}</th>${cells}</tr></tbody></table>`;
}

/** @param {Item.Implementation} item */
function modifierFields(item) {
  const system = /** @type {Record<string, any>} */ (item.toObject().system);
  const owners = item.actor ? [item.actor] : [];
  const morphs = owners
    .flatMap((actor) => itemsOf(actor, MORPH))
    .map(({ id, name }) => /** @type {Choice} */ ([id, name]));
  const optional = (/** @type {string} */ key, /** @type {Choice[]} */ choices) =>
    labelled(
      t(`asset.${key}`),
      picker(at(`system.${key}`, { item: item.id, optional: true }), system[key], [
        ["", t(`asset.no_${key}`)],
        ...choices,
      ]),
    );
  const number = (/** @type {string} */ key) =>
    labelled(
      t(`asset.${key}`),
      numberBox(
        at(`system.${key}`, { item: item.id }),
        system[key] || "",
        /** @type {Record<string, any>} */ (FIELDS.GearItem)[key],
        0,
      ),
    );
  return html`${bonusTable(item, "aptitudes", t("asset.aptitudes"), FIELDS.GearItem.aptitudes)}
    <div class="ep-grid">${optional("skill", skillsOf(owners))} ${number("skill_bonus")}
      ${GEAR_ITEM_NUMBERS.map(number)} ${optional("morph", morphs)}</div>`;
}

export const aptitudeHeads = () =>
  html`<tr><td></td>${APTITUDES.map((key) => html`<th scope="col">${t(`aptitude.${key}.short`)}</th>`)}</tr>`;
