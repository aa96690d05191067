// The page of a character's sheet from which they are played.

import { OFFERED_PSI } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { documentFits } from "../../../core/patterns.mjs";
import { tickBox } from "../../../ui/forms/controls.mjs";
import { at } from "../../../ui/forms/editing.mjs";
import { controlFor, sends } from "../../../ui/pending.mjs";
import { MOONLIGHT, VEHICLE, isKnown, opponentsOf, sheetOf, shownName, targeted } from "../actors.mjs";
import { ownLabel } from "../tables/tables.mjs";
import { ailmentView, conditionsView } from "./conditions.mjs";

/** @import { Piece } from "../../../core/markup.mjs" */

/**
 * @param {string} title
 * @param {Piece | Piece[]} content
 */
const section = (title, content) => html`<section data-key="${title}"><h3>${title}</h3>${content}</section>`;

/**
 * The conditions of those whom this user targets, each one click from being treated.
 * @param {Actor.Implementation} healer
 */
const patientsView = (healer) =>
  targeted(MOONLIGHT, VEHICLE)
    .filter((actor) => actor.uuid !== healer.uuid && sheetOf(actor).derived.conditions.length > 0)
    .map((actor) =>
      section(
        t("ml.condition.treat", { name: shownName(actor) }),
        html`<ul class="ml-ailments" data-patient="${actor.uuid}">${sheetOf(actor).derived.conditions.map((held) => ailmentView(actor, isKnown(actor) ? held : { ...held, penalty: null }, false))}</ul>`,
      ),
    );

/**
 * @param {Actor.Implementation} actor
 * @param {[string, Required<Wire.MoonlightSkill>]} entry
 */
const skillView = (actor, [key, { name, score }]) =>
  html`<button type="button" data-key="${key}" data-action="rollSkill" data-skill="${name}"
    title="${t("ml.skill_hint")}" ${sends(controlFor(actor, name))}><span>${ownLabel(name)}</span> <b>${score}</b></button>`;

/** @param {[string, Required<Wire.MoonlightTrait>]} entry */
const traitView = ([key, { name, level, uses, readied }]) =>
  html`<button type="button" data-key="${key}" data-action="ready" data-readied="${readied}">
    ${ownLabel(name)} <b>${level}</b> ${readied !== "idle" && html`<em>${t(`ml.readied.${readied}`)}</em>`}
    ${uses > 0 && html`<i title="${t("ml.reuse")}">${t("ml.used")}</i>`}</button>`;

/** @param {[string, Required<Wire.Network>]} entry */
const reputationView = ([key, { name, score, intermediate }]) =>
  html`<button type="button" data-key="${key}" data-action="acquire">
    <span>${ownLabel(name)} <i class="${intermediate < 0 && "ml-alert"}">${t("ml.rep.level", { level: intermediate })}</i></span>
    <b>${score}</b></button>`;

/** @param {Actor.Implementation} actor */
export function playPage(actor) {
  const { skills, traits, reputations, morph, noticed, derived } = sheetOf(actor);
  /** @param {string} of */
  const traitsOf = (of) =>
    html`<div class="ml-chips">${Object.entries(traits)
      .filter(([, trait]) => trait.of === of)
      .map(traitView)}</div>`;
  const networks = Object.entries(reputations).map(reputationView);
  const names = opponentsOf(actor).map(shownName).join(", ");
  return html`${section(t("ml.list.skills"), html`<div class="ml-grid">${Object.entries(skills).map((skill) => skillView(actor, skill))}</div>`)}
    ${names && html`<p class="ep-hint" data-key="opponents">${t("ml.opposes", { names })}</p>`}
    <div class="ml-grid" data-key="deeds">
      <button type="button" data-key="intrude" data-action="intrude">${t("ml.deed.intrude")}</button>
      ${documentFits({ type: actor.type, system: sheetOf(actor) }, OFFERED_PSI) && html`<button type="button" data-key="psi" data-action="usePsi">${t("ml.deed.use_psi")}</button>`}
      ${noticed && html`<span class="ml-alert">${tickBox(at("system.noticed"), noticed, t("ml.name.noticed"))}</span>`}
    </div>
    <div class="ml-halves" data-key="traits">${section(t("ml.ego_traits"), traitsOf("ego"))}
      ${section(`${t("ml.morph_traits")}${morph && ` · ${morph}`}`, traitsOf("morph"))}</div>
    ${Object.keys(traits).length > 0 && html`<p class="ep-hint">${t("ml.readied.hint")}</p>`}
    ${networks.length > 0 && section(t("ml.list.reputations"), html`<div class="ml-grid">${networks}</div>`)}
    ${(game.user.isGM || derived.conditions.length > 0) && section(t("ml.list.conditions"), html`<div class="ml-halves">${conditionsView(actor)}</div>`)}
    ${patientsView(actor)}`;
}
