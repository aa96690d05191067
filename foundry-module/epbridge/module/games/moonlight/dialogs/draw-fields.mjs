// The part of a form that builds one pool: skill, traits, conditions and modifier. `side` prefixes its fields.

import { t, tell } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import {
  choicesOf,
  labelled,
  named,
  numberBox,
  picker,
  segments,
  tickBox,
} from "../../../ui/forms/controls.mjs";
import { sheetOf } from "../actors.mjs";
import { ownLabel } from "../tables/tables.mjs";

/** @import { Values } from "../../../ui/forms/action-dialog.mjs" */
/** @import { Choice } from "../../../ui/forms/controls.mjs" */
/** @typedef {{values: Values, card?: Wire.Card}} Form */

export const USES = ["idle", "helps", "hinders"];

/**
 * @param {Values} values
 * @param {string} side
 * @returns {Wire.PoolChoices}
 */
export function drawFrom(values, side) {
  /** @type {(list: string, value: string) => string[]} */
  const keys = (list, value) =>
    Object.keys(values).flatMap((name) => {
      const [own, of, key] = name.split(":");
      return own === side && of === list && values[name] === value ? key : [];
    });
  return {
    skill: values[`${side}:skill`] ?? "",
    helpful: keys("trait", "helps"),
    hindering: keys("trait", "hinders"),
    idle: keys("trait", "idle"),
    unrewarded: keys("unrewarded", "on"),
    ignored: keys("counts", ""),
    modifier: Number(values[`${side}:modifier`]) || 0,
    vehicle: values[`${side}:vehicle`] || null,
  };
}

/**
 * @param {Wire.PoolChoices} draw
 * @param {string} side
 * @returns {Values}
 */
export function drawValues(
  { skill = "", modifier, vehicle, helpful = [], hindering = [], idle = [], unrewarded = [], ignored = [] },
  side,
) {
  return Object.fromEntries([
    [`${side}:skill`, skill],
    [`${side}:modifier`, String(modifier || "")],
    [`${side}:vehicle`, vehicle ?? ""],
    ...helpful.map((key) => [`${side}:trait:${key}`, "helps"]),
    ...hindering.map((key) => [`${side}:trait:${key}`, "hinders"]),
    ...idle.map((key) => [`${side}:trait:${key}`, "idle"]),
    ...unrewarded.map((key) => [`${side}:unrewarded:${key}`, "on"]),
    ...ignored.map((key) => [`${side}:counts:${key}`, ""]),
  ]);
}

/**
 * Scores are left out, since the list may be an opponent's.
 * @param {Actor.Implementation} actor
 * @param {string} blank What an empty choice means.
 * @returns {Choice[]}
 */
export const skillChoices = (actor, blank) => [
  ["", blank],
  ...Object.values(sheetOf(actor).skills).flatMap(({ name }) =>
    name ? [/** @type {Choice} */ ([name, ownLabel(name)])] : [],
  ),
];

/**
 * @param {Form} form
 * @param {string} side
 * @param {Choice[] | null} skills
 */
const basisFields = ({ values }, side, skills) => html`<div class="ep-row" data-key="${side}">
  ${skills && labelled(t("ml.skill"), picker(named(`${side}:skill`), values[`${side}:skill`], skills))}
  ${labelled(t("ml.term.modifier"), numberBox(named(`${side}:modifier`), values[`${side}:modifier`], FIELDS.PoolChoices.modifier, 0))}
</div>`;

/**
 * A trait that was readied shows in the card's working, and not in its action.
 * @param {Wire.Card} card
 * @param {Actor.Implementation} actor
 * @param {string} name
 */
function useOnCard({ report }, actor, name) {
  const terms = report.parts.find(({ who }) => who.uuid === actor.uuid)?.steps?.[0]?.terms ?? [];
  const told = terms.filter(({ reason }) => reason.slots?.name === name).map(({ reason }) => reason.key);
  return USES.find((use) => told.includes(`ml.term.${use}`)) ?? "idle";
}

/**
 * An amendment starts from the sheet as it was, so today's uses would mislead.
 * @param {Form} form
 * @param {string} side
 * @param {Actor.Implementation} actor
 */
const traitFields = ({ values, card }, side, actor) =>
  Object.entries(sheetOf(actor).traits).map(([key, { name, level, uses, readied }]) => {
    const [field, unrewarded] = [`${side}:trait:${key}`, `${side}:unrewarded:${key}`];
    const use = values[field] ?? (card ? useOnCard(card, actor, name) : readied);
    return html`<div class="ml-trait" data-key="${field}">
      <span>${ownLabel(name)} <b>${level}</b> ${uses > 0 && !card && html`<i class="ep-hint">${t("ml.reuse")}</i>`}</span>
      ${segments(field, use, ownLabel(name), choicesOf("ml.use", USES))}
      ${game.user.isGM && use === "hinders" && tickBox(named(unrewarded), values[unrewarded], t("ml.unrewarded"))}
    </div>`;
  });

/**
 * The GM may leave a condition, the roller's or their vehicle's, out of one test.
 * @param {Form} form
 * @param {string} side
 * @param {Actor.Implementation} actor
 */
function conditionFields({ values }, side, actor) {
  const vehicle = find(values[`${side}:vehicle`] ?? "")?.actor;
  const ticks = [actor, ...(vehicle ? [vehicle] : [])]
    .flatMap((each) => sheetOf(each).derived.conditions)
    .map(({ key, name }) =>
      tickBox(named(`${side}:counts:${key}`), values[`${side}:counts:${key}`] !== "", tell(name)),
    );
  return html`<div class="ep-ticks" data-key="${side}:conditions">${ticks}</div>`;
}

/**
 * @param {Form} form
 * @param {string} side
 * @param {Actor.Implementation} actor
 * @param {string | null} usual What leaving the skill empty means; null if the pool has no skill.
 */
export const drawFields = (form, side, actor, usual) =>
  html`${basisFields(form, side, usual === null ? null : skillChoices(actor, usual))}
    <div class="ml-traits" data-key="${side}:traits">${traitFields(form, side, actor)}</div>
    ${game.user.isGM && conditionFields(form, side, actor)}`;
