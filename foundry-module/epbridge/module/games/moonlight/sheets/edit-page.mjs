// Where a character's skills, traits and reputations are typed in.

import { isSameName, t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import {
  choicesOf,
  counterBox,
  labelled,
  numberBox,
  picker,
  textBox,
  tickBox,
} from "../../../ui/forms/controls.mjs";
import { at } from "../../../ui/forms/editing.mjs";
import { sheetOf } from "../actors.mjs";
import { skillId } from "../skills.mjs";
import { ownLabel, ownName } from "../tables/tables.mjs";
import { counter } from "./base-sheet.mjs";

const { of, level, uses } = FIELDS.MoonlightTrait;
const COUNTERS = ["uses", "intermediate"];

/** @type {Record<"skills" | "traits" | "reputations", Record<string, any>>} Each list's fields beside the name. */
const LISTS = {
  skills: FIELDS.MoonlightSkill,
  traits: { of, level, uses },
  reputations: FIELDS.Network,
};

/**
 * @param {Actor.Implementation} actor
 * @param {keyof LISTS} list
 */
function listView(actor, list) {
  const columns = Object.entries(LISTS[list]);
  /** @param {[string, any]} entry */
  function rowView([key, entry]) {
    /** @param {string} name */
    const bound = (name) => at(`system.${list}.${key}.${name}`, { label: t(`ml.field.${name}`) });
    return html`<tr data-key="${key}" tabindex="-1"><td>${textBox(bound("name"), ownName(entry.name))}</td>
      ${columns.map(([name, bounds]) => html`<td>${bounds.choices ? picker(bound(name), entry[name], choicesOf("ml.track", bounds.choices)) : (COUNTERS.includes(name) ? counterBox : numberBox)(bound(name), entry[name], bounds)}</td>`)}
      <td><button type="button" data-action="removeEntry" data-list="${list}" data-entry="${key}"
        aria-label="${t("ml.remove", { name: ownLabel(entry.name) })}">×</button></td></tr>`;
  }
  return html`<table class="ml-list" data-key="${list}">
    <thead><tr><th>${t(`ml.list.${list}`)}</th>${columns.map(([name]) => html`<th>${t(`ml.field.${name}`)}</th>`)}
      <td><button type="button" data-action="addEntry" data-list="${list}" aria-label="${t(`ml.add.${list}`)}">+</button></td></tr></thead>
    <tbody>${Object.entries(sheetOf(actor)[list]).map(rowView)}</tbody></table>`;
}

/**
 * Finds the other skill or reputation that has the name typed for one. Traits may share a name, since the Ego
 * and the Morph can each have the same one.
 * @param {Actor.Implementation} actor
 * @param {string} path The box that was typed in.
 * @param {string} typed
 * @returns {{name: string, path: string} | undefined}
 */
export function namesakeOf(actor, path, typed) {
  const [, list, key, field] = path.split(".");
  if ((list !== "skills" && list !== "reputations") || field !== "name" || !typed.trim()) return undefined;
  const found = Object.entries(sheetOf(actor)[list]).find(
    ([other, { name }]) => other !== key && isSameName(skillId(name), skillId(typed)),
  );
  return found && { name: ownLabel(found[1].name), path: `system.${list}.${found[0]}` };
}

/** @param {Actor.Implementation} actor */
export function editPage(actor) {
  const { morph, biological_brain, is_async, attempts } = sheetOf(actor);
  return html`<div class="ep-row">
      ${labelled(t("ml.track.morph"), textBox(at("system.morph"), morph))}
      ${counter(t("ml.rep.attempts"), "attempts", attempts, FIELDS.MoonlightSheet.attempts)}
    </div>
    <div class="ep-ticks">${tickBox(at("system.biological_brain"), biological_brain, t("ml.biological_brain"))}
      ${tickBox(at("system.is_async"), is_async, t("ml.async"))}</div>
    ${listView(actor, "skills")}${listView(actor, "traits")}${listView(actor, "reputations")}`;
}
