// The sheets of a character and of a vehicle.

import { referenceTo } from "../documents/lookup.mjs";
import { find } from "../documents/snapshots.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import { currentMode, deletion } from "../generation.mjs";
import { act } from "../table/requests.mjs";
import { tickBox } from "../ui/controls.mjs";
import { html } from "../ui/markup.mjs";
import { at } from "../ui/sheet/editing.mjs";
import { targetsChanged } from "../ui/targets.mjs";
import { isRepeat } from "../ui/window.mjs";
import { t } from "../words.mjs";
import { AcquireDialog } from "./acquire-dialog.mjs";
import { MOONLIGHT, VEHICLE, isKnown, sheetOf, shownName, targeted } from "./actors.mjs";
import { MoonlightSheet, counter, titleBox } from "./base-sheet.mjs";
import { ailmentView, conditionsView, onConditionClick } from "./conditions.mjs";
import { IntrusionDialog, PsiDialog } from "./deed-dialogs.mjs";
import { editPage } from "./edit-page.mjs";
import { ownLabel } from "./tables.mjs";
import { SkillDialog } from "./skill-dialog.mjs";

/** @import { Piece } from "../ui/markup.mjs" */

/**
 * @param {Actor.Implementation} actor
 * @param {Piece} [figures]
 */
const headView = (actor, figures) => html`<header class="ml-head">
  <img src="${actor.img}" alt="" ${actor.isOwner && html`data-action="editImage" data-edit="img"`}>
  <div>${titleBox(actor)}${figures}</div></header>`;

/** @param {Actor.Implementation} actor */
const notesView = (actor) =>
  html`<textarea ${at("system.notes", { label: t("ml.page.notes") })} rows="8" placeholder="${t("ml.page.notes")}">${sheetOf(actor).notes}</textarea>`;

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
        html`<ul class="ml-ailments" data-patient="${actor.uuid}">${sheetOf(actor).derived.conditions.map((held) => ailmentView(isKnown(actor) ? held : { ...held, penalty: null }, false))}</ul>`,
      ),
    );

/** @param {Actor.Implementation} actor */
function playPage(actor) {
  const { skills, traits, reputations, morph, is_async, noticed, derived } = sheetOf(actor);
  /** @param {string} of */
  const traitsOf = (of) =>
    html`<ul class="ml-chips">${Object.values(traits)
      .filter((trait) => trait.of === of)
      .map(
        ({ name, level, uses }) =>
          html`<li>${ownLabel(name)} <b>${level}</b> ${uses > 0 && html`<i>${t("ml.used")}</i>`}</li>`,
      )}</ul>`;
  const skillButtons = Object.entries(skills).map(
    ([
      key,
      { name, score },
    ]) => html`<button type="button" data-key="${key}" data-action="rollSkill" data-skill="${name}"
      title="${t("ml.skill_hint")}"><span>${ownLabel(name)}</span> <b>${score}</b></button>`,
  );
  const networks = Object.entries(reputations).map(
    ([
      key,
      { name, score, intermediate },
    ]) => html`<button type="button" data-key="${key}" data-action="acquire">
      <span>${ownLabel(name)} <i class="${intermediate < 0 && "ml-alert"}">${t("ml.rep.level", { level: intermediate })}</i></span> <b>${score}</b></button>`,
  );
  return html`${section(t("ml.list.skills"), html`<div class="ml-grid">${skillButtons}</div>`)}
    <div class="ml-grid" data-key="deeds">
      <button type="button" data-key="intrude" data-action="intrude">${t("ml.deed.intrude")}</button>
      ${is_async && html`<button type="button" data-key="psi" data-action="usePsi">${t("ml.deed.use_psi")}</button>`}
      ${noticed && html`<span class="ml-alert">${tickBox(at("system.noticed"), noticed, t("ml.name.noticed"))}</span>`}
    </div>
    <div class="ml-halves" data-key="traits">${section(t("ml.ego_traits"), traitsOf("ego"))}
      ${section(`${t("ml.morph_traits")}${morph && ` · ${morph}`}`, traitsOf("morph"))}</div>
    ${networks.length > 0 && section(t("ml.list.reputations"), html`<div class="ml-grid">${networks}</div>`)}
    ${(game.user.isGM || derived.conditions.length > 0) && section(t("ml.list.conditions"), html`<div class="ml-halves">${conditionsView(actor)}</div>`)}
    ${patientsView(actor)}`;
}

const PAGES = { play: playPage, edit: editPage, notes: notesView };

/** @type {Record<string, (this: EgoSheet, event: PointerEvent, target: HTMLElement) => unknown>} */
const ACTIONS = {
  rollSkill(event, { dataset: { skill = "" } }) {
    if (isRepeat(event)) return;
    if (!event.shiftKey) return SkillDialog.open(this.actor, { "draw:skill": skill });
    const action = /** @type {const} */ ({ type: "ml.test", draw: { skill } });
    return act(
      { type: "act", action, actors: [referenceTo(this.actor)], mode: currentMode() },
      `${this.id} ${skill}`,
    );
  },
  acquire(event, { dataset }) {
    return isRepeat(event) || AcquireDialog.open(this.actor, { reputation: String(dataset.key) });
  },
  intrude(event) {
    return isRepeat(event) || IntrusionDialog.open(this.actor);
  },
  usePsi(event) {
    return isRepeat(event) || PsiDialog.open(this.actor);
  },
  showPage(_event, { dataset }) {
    this.page = /** @type {keyof PAGES} */ (dataset.key);
    return this.render();
  },
  addEntry(event, { dataset }) {
    return (
      isRepeat(event) || this.change({ [`system.${dataset.list}.${foundry.utils.randomID()}`]: { name: "" } })
    );
  },
  removeEntry(event, { dataset: { list = "", entry = "" } }) {
    return isRepeat(event) || this.change(deletion(["system", list, entry]));
  },
};

export class EgoSheet extends MoonlightSheet {
  /** @override */
  static DEFAULT_OPTIONS = { position: { width: 560, height: 620 }, actions: ACTIONS };

  /** @type {keyof PAGES} */
  page = "play";

  /** @override */
  signals() {
    return [...super.signals(), targetsChanged];
  }

  /**
   * @override
   * @param {MouseEvent} event
   */
  clicked(event) {
    const other = /** @type {HTMLElement} */ (event.target).closest("ul")?.dataset.patient;
    const patient = other ? find(other)?.actor : this.actor;
    if (patient) onConditionClick(event, patient, { healer: this.actor });
  }

  /** @override */
  view() {
    const [{ actor }, bounds] = [this, FIELDS.MoonlightSheet];
    if (actor.limited) return headView(actor);
    const { karma, credits, reserve } = sheetOf(actor);
    const figures = html`<div class="ep-row">${counter(t("ml.karma.name"), "karma", karma, bounds.karma)}
      ${counter(t("ml.rep.credits"), "credits", credits, bounds.credits)}
      ${reserve.max > 0 && counter(t("ml.conflict.reserve_max", { limit: reserve.max }), "reserve.value", reserve.value, FIELDS.Reserve.value)}</div>`;
    // Links, because Foundry disables every button for an observer.
    const tabs = Object.keys(PAGES).map(
      (page) => html`<a role="tab" tabindex="0" data-action="showPage" data-key="${page}"
        aria-selected="${String(page === this.page)}">${t(`ml.page.${page}`)}</a>`,
    );
    return html`${headView(actor, figures)}<nav class="ml-tabs" role="tablist">${tabs}</nav>
      <div class="ml-page" role="tabpanel" data-key="${this.page}">${PAGES[this.page](actor)}</div>`;
  }
}

export class VehicleSheet extends MoonlightSheet {
  /** @override */
  static DEFAULT_OPTIONS = { position: { width: 400 } };

  /**
   * @override
   * @param {MouseEvent} event
   */
  clicked(event) {
    onConditionClick(event, this.actor);
  }

  /** @override */
  view() {
    const { actor } = this;
    return html`${headView(actor)}${!actor.limited && html`<div class="ml-page">${conditionsView(actor)}${notesView(actor)}</div>`}`;
  }
}
