// The fields of one dice pool (a `draw` in the protocol): its skill, modifier, traits and conditions.
//
// They edit the record at `path`, which the dialog must send whole, with `carried`. That way a trait that the user
// has not touched stays out of the action, and the bridge uses it as its owner has readied it.

import { CHOICES } from "../../../../game-data/moonlight.mjs";
import { t, tell } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import {
  choice,
  computed,
  listTick,
  number,
  radios,
  row,
  section,
  styled,
  ticks,
} from "../../../ui/forms/fields.mjs";
import { getAt, isListed, setAt } from "../../../ui/forms/paths.mjs";
import { sheetOf, shownName } from "../actors.mjs";
import { ownLabel } from "../tables/tables.mjs";

/** @import { ActionDialog } from "../../../ui/forms/action-dialog.mjs" */
/** @import { Choice } from "../../../ui/forms/controls.mjs" */
/** @import { Options } from "../../../ui/forms/fields.mjs" */

/** What a trait can do in a roll. */
export const USES = CHOICES.MoonlightTrait.readied;

/** @type {Record<string, string>} For each use, the draw's list of the traits that are used so. */
const LISTS = { idle: "idle", helps: "helpful", hinders: "hindering" };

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
 * How a trait was used on a card. If it was readied, only the card's working says so, and not its action.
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
 * One line for each trait. An amendment shows nothing of how it is readied or worn today, since the card's
 * roll was made with the sheet as it was then.
 * @param {ActionDialog} dialog
 * @param {string} path
 * @param {Actor.Implementation} actor
 */
const traitFields = ({ values, card }, path, actor) =>
  Object.entries(sheetOf(actor).traits).map(([key, { name, level, uses, readied }]) => {
    const named = USES.find((each) => isListed(values, `${path}.${LISTS[each]}`, key));
    const use = named ?? (card ? useOnCard(card, actor, name) : readied);
    /** @type {Options["set"]} */
    const set = (draft, chosen) => {
      // Each list keeps the sheet's order, which the card's lines follow.
      const keys = Object.keys(sheetOf(actor).traits);
      for (const each of USES) {
        const list = `${path}.${LISTS[each]}`;
        const isIn = (/** @type {string} */ k) => (k === key ? each === chosen : isListed(draft, list, k));
        setAt(draft, list, keys.filter(isIn));
      }
    };
    return styled(
      "ml-trait",
      html`<span>${ownLabel(name)} <b>${level}</b> ${uses > 0 && !card && html`<i class="ep-hint">${t("ml.reuse")}</i>`}</span>`,
      radios(`${path} ${key}`, ownLabel(name), choicesOf("ml.use", USES), {
        bare: true,
        get: () => use,
        set,
      }),
      game.user.isGM && use === "hinders" && listTick(`${path}.unrewarded`, key, t("ml.unrewarded")),
    );
  });

/**
 * The GM may untick a condition, the roller's or their vehicle's, to leave it out of one test.
 * @param {ActionDialog} dialog
 * @param {string} path
 * @param {Actor.Implementation} actor
 */
function conditionFields({ values }, path, actor) {
  const vehicle = find(getAt(values, `${path}.vehicle`) ?? "")?.actor;
  return [actor, ...(vehicle ? [vehicle] : [])]
    .flatMap((each) => sheetOf(each).derived.conditions)
    .map(({ key, name }) => listTick(`${path}.ignored`, key, tell(name), { inverted: true }));
}

/**
 * @param {ActionDialog} dialog
 * @param {string} path
 * @param {Actor.Implementation} actor
 * @param {string | null} usual What leaving the skill empty means; null if the pool has no skill.
 */
export const drawFields = (dialog, path, actor, usual) => [
  row(
    usual !== null && choice(`${path}.skill`, t("ml.skill"), skillChoices(actor, usual)),
    number(`${path}.modifier`, t("ml.term.modifier"), FIELDS.PoolChoices.modifier),
  ),
  styled("ml-traits", traitFields(dialog, path, actor)),
  game.user.isGM && ticks(conditionFields(dialog, path, actor)),
];

/**
 * The pool of each of the action's actors, as its `draws`.
 * @param {ActionDialog} dialog
 * @param {string} usual What leaving a skill empty means.
 * @param {(n: number) => boolean} [isEditable] Whether the nth actor gets fields. The others' choices are kept.
 */
export const everyDrawFields = (dialog, usual, isEditable = () => true) =>
  dialog.actors.map((uuid, n) => {
    const [actor, path] = [find(uuid)?.actor, `draws.${n}`];
    return [
      computed(path, dialog.values.draws?.[n] ?? {}),
      actor && isEditable(n) && section(shownName(actor), drawFields(dialog, path, actor, usual)),
    ];
  });
