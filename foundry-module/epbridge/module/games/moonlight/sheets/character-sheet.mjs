import { MOST_ROWS } from "../../../../game-data/moonlight.mjs";
import { currentMode, deletion } from "../../../core/compat.mjs";
import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { html } from "../../../core/markup.mjs";
import { warn } from "../../../core/notify.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { act } from "../../../net/requests.mjs";
import { takeNumber } from "../../../ui/forms/boxes.mjs";
import { counterBox, labelled } from "../../../ui/forms/controls.mjs";
import { showExisting } from "../../../ui/forms/editing.mjs";
import { notesView } from "../../../ui/notes.mjs";
import { controlFor } from "../../../ui/pending.mjs";
import { targetsChanged } from "../../../ui/targets.mjs";
import { MOONLIGHT, opponentsOf, sheetOf, strayTargets } from "../actors.mjs";
import { AcquireDialog } from "../dialogs/acquire-dialog.mjs";
import { USES } from "../dialogs/draw-fields.mjs";
import { SkillDialog } from "../dialogs/skill-dialog.mjs";
import { IntrusionDialog, PsiDialog } from "../dialogs/special-action-dialogs.mjs";
import { ACTOR_SHAPES } from "../generated/shapes.mjs";
import { reserveOf, typeReserve } from "../models/reserves.mjs";
import { MoonlightSheet, counter, headView, onSingleClicks } from "./base-sheet.mjs";
import { pressCondition } from "./conditions.mjs";
import { editPage, namesakeOf } from "./edit-page.mjs";
import { playPage } from "./play-page.mjs";

const PAGES = { play: playPage, edit: editPage, notes: notesView };

/** @type {Record<string, (this: EgoSheet, target: HTMLElement, event: PointerEvent) => unknown>} */
const PRESSES = {
  rollSkill({ dataset: { skill = "" } }, { shiftKey }) {
    const [actors, targets] = [[referenceTo(this.actor)], opponentsOf(this.actor).map(referenceTo)];
    const isClear = targets.length < 2 && strayTargets().length === 0;
    if (!shiftKey || !isClear) return SkillDialog.openFor(this.actor, { draw: { skill } });
    const action = /** @type {const} */ ({
      type: targets.length > 0 ? "ml.oppose" : "ml.test",
      draw: { skill },
    });
    return act({ type: "act", action, actors, targets, mode: currentMode() }, controlFor(this.actor, skill));
  },
  acquire({ dataset }) {
    return AcquireDialog.openFor(this.actor, { type: "ml.acquire", reputation: String(dataset.key) });
  },
  intrude() {
    return IntrusionDialog.openFor(this.actor, { type: "ml.conceal" });
  },
  usePsi() {
    // The excerpts name no skill for psi, but many sheets will have one of that name.
    const skill = Object.values(sheetOf(this.actor).skills).find(({ name }) => /^psi\b/i.test(name));
    return PsiDialog.openFor(this.actor, { type: "ml.psi", draw: { skill: skill?.name } });
  },
  condition(target, event) {
    const other = target.closest("ul")?.dataset.patient;
    const patient = other ? find(other)?.actor : this.actor;
    return patient && pressCondition(event, patient, { healer: this.actor });
  },
  showPage({ dataset }) {
    this.page = /** @type {keyof PAGES} */ (dataset.key);
    return this.render();
  },
  addEntry({ dataset }) {
    const list = /** @type {"skills" | "traits" | "reputations"} */ (dataset.list);
    if (Object.keys(sheetOf(this.actor)[list]).length >= MOST_ROWS)
      return warn(t("ml.tables.full", { limit: MOST_ROWS }));
    return this.change({
      [`system.${list}.${foundry.utils.randomID()}`]: { ...ACTOR_SHAPES[MOONLIGHT].blanks[list] },
    });
  },
  removeEntry({ dataset: { list = "", entry = "" } }) {
    return this.change(deletion(["system", list, entry]));
  },
};

/**
 * Moves a trait on from idle to helping to hindering. A double-click counts twice here, to reach hindering.
 * @this {EgoSheet}
 * @param {PointerEvent} _event
 * @param {HTMLElement} chip
 */
function ready(_event, { dataset }) {
  dataset.readied = USES[(USES.indexOf(String(dataset.readied)) + 1) % USES.length];
  return this.actor.update({ [`system.traits.${dataset.key}.readied`]: dataset.readied }, { diff: false });
}

export class EgoSheet extends MoonlightSheet {
  /** @override */
  static DEFAULT_OPTIONS = {
    position: { width: 560, height: 660 },
    actions: { ...onSingleClicks(PRESSES), ready },
  };

  /** @type {keyof PAGES} */
  page = "play";

  /**
   * @param {string} path
   * @param {any} value
   * @param {() => Promise<void>} save
   */
  saveField(path, value, save) {
    const other = namesakeOf(this.actor, path, value);
    return other ? showExisting(this, other.name, other.path) : save();
  }

  /** @override */
  signals() {
    return [...super.signals(), targetsChanged];
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    /** @param {Event} event */
    const saveReserve = async ({ target }) => {
      const box = /** @type {HTMLInputElement} */ (target);
      if (!("reserve" in box.dataset)) return;
      const left = takeNumber(box);
      if (typeof left === "number") await typeReserve(this.actor, left);
      this.render();
    };
    this.element.addEventListener("change", saveReserve, { capture: true });
  }

  /** @override */
  view() {
    const [{ actor }, bounds] = [this, FIELDS.MoonlightSheet];
    if (actor.limited) return headView(actor);
    const sheet = sheetOf(actor);
    const [{ karma, credits }, reserve] = [sheet, reserveOf(sheet)];
    const left = counterBox(html`data-reserve required`, reserve.value, { min: 0, max: reserve.max });
    const figures = html`<div class="ep-row">${counter(t("ml.karma.name"), "karma", karma, bounds.karma)}
      ${counter(t("ml.rep.credits"), "credits", credits, bounds.credits)}
      ${reserve.max > 0 && labelled(t("ml.conflict.reserve_max", { limit: reserve.max }), left)}</div>`;
    // Links, because Foundry disables every button for an observer.
    const tabs = Object.keys(PAGES).map(
      (page) => html`<a role="tab" tabindex="0" data-action="showPage" data-key="${page}"
        aria-selected="${String(page === this.page)}">${t(`ml.page.${page}`)}</a>`,
    );
    return html`${headView(actor, figures)}<nav class="ml-tabs" role="tablist">${tabs}</nav>
      <div class="ml-page" role="tabpanel" data-key="${this.page}">${PAGES[this.page](actor)}</div>`;
  }
}
