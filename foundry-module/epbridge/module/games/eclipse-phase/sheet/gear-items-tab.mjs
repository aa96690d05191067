// The tab for implants, traits, drugs and plain gear: a line each, with its switch.

import { APTITUDES, GEAR_ITEM_KINDS, GEAR_ITEM_NUMBERS } from "../../../../game-data/eclipse-phase.mjs";
import { signed, t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { at } from "../../../ui/forms/editing.mjs";
import { GEAR_ITEM } from "../ids.mjs";
import { activeMorph, itemsOf, stored } from "../models/character.mjs";
import { skillName } from "../skill-tests/skills.mjs";
import { heading, itemView } from "./parts.mjs";

/** @param {Record<string, any>} system */
export function modifiersOf(system) {
  const modifiers = [
    ...APTITUDES.map((key) => [t(`aptitude.${key}.short`), system.aptitudes?.[key]]),
    [system.skill && skillName(system.skill), system.skill && system.skill_bonus],
    ...GEAR_ITEM_NUMBERS.map((key) => [t(`asset.${key}`), system[key]]),
  ];
  return modifiers.flatMap(([name, value]) => (value ? `${name} ${signed(value)}` : [])).join(" · ");
}

/**
 * @param {Actor.Implementation} actor
 * @param {Item.Implementation} item
 */
function gearItemView(actor, item) {
  const system = /** @type {Record<string, any>} */ (item.toObject().system);
  const on = stored(actor).gear[String(item.id)]?.in_use ?? !system.temporary;
  const home = actor.items.get(system.morph ?? stored(actor).gear[String(item.id)]?.morph ?? "");
  const elsewhere = home && home.id !== activeMorph(actor)?.id && t("asset.elsewhere", { name: home.name });
  const binding = at(`system.gear.${item.id}.in_use`, { label: t("asset.on", { name: item.name }) });
  // A sleight with no modifiers is used from the first tab, whatever its switch says.
  const isCast = system.kind === "sleight" && system.temporary && !modifiersOf(system);
  return html`<li class="ep-asset" data-key="${item.id}"><input type="checkbox" ${binding} ${on && html`checked`}
    ${isCast && html`class="ep-no-switch"`}>
    <details><summary><span>${item.name}</span> <small>${elsewhere || modifiersOf(system)}</small></summary>
      ${itemView(item, html`<span></span>`)}</details></li>`;
}

/** @param {Actor.Implementation} actor */
export function gearItemsTab(actor) {
  const groups = GEAR_ITEM_KINDS.map((kind) => {
    const items = itemsOf(actor, GEAR_ITEM).filter((item) => /** @type {any} */ (item.system).kind === kind);
    return (
      items.length > 0 &&
      html`<h4 data-key="${kind}">${t(`item.asset_kind.${kind}`)}</h4>
        <ul data-key="${kind}">${items.map((item) => gearItemView(actor, item))}</ul>`
    );
  });
  return html`${heading("assets", GEAR_ITEM)} <p class="ep-hint">${t("asset.hint")}</p> ${groups}`;
}
