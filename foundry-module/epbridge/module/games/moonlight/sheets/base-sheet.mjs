// What Moonlight's sheets and panels share.

import { t } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { html, isElement } from "../../../core/markup.mjs";
import { warn } from "../../../core/notify.mjs";
import { rulesChanged } from "../../../core/settings.mjs";
import { compendiumNotice, disablePlay } from "../../../ui/compendium.mjs";
import { dragged } from "../../../ui/dragged.mjs";
import { counterBox, labelled, textBox } from "../../../ui/forms/controls.mjs";
import { at, saveFieldsAsTyped } from "../../../ui/forms/editing.mjs";
import { drawnWithNotes, isOnEditor } from "../../../ui/notes.mjs";
import { isRepeat } from "../../../ui/window.mjs";
import { CHALLENGE, CONFLICT, isA, sheetsChanged, shownName } from "../actors.mjs";
import { watchPenaltyBoxes } from "./conditions.mjs";

const SIDEBAR_WIDTH = 350;

/**
 * A window's position next to the sidebar. A panel opens by itself on every screen, and must not cover the
 * sheet that a player is using.
 * @param {number} width
 */
export const besideChat = (width) => ({
  width,
  left: Math.max(0, window.innerWidth - SIDEBAR_WIDTH - width),
  top: 90,
});

/**
 * @param {string} label
 * @param {string} path Under `system`.
 * @param {number} value
 * @param {{min: number, max: number}} bounds
 */
export const counter = (label, path, value, bounds) =>
  labelled(label, counterBox(at(`system.${path}`), value, bounds));

/** @param {Actor.Implementation} actor */
export const titleBox = (actor) =>
  html`<div class="ml-title">${textBox(at("name", { label: t("sheet.name") }), actor.name)}</div>${compendiumNotice(actor)}`;

/**
 * @param {Actor.Implementation} actor
 * @param {import("../../../core/markup.mjs").Piece} [figures]
 */
export const headView = (actor, figures) => html`<header class="ml-head">
  <img src="${actor.img}" alt="" ${actor.isOwner && html`data-action="editImage" data-edit="img"`}>
  <div>${titleBox(actor)}${figures}</div></header>`;

/**
 * The GM's button for a challenge or a conflict that players cannot see, such as one from a compendium.
 * @param {Actor.Implementation} actor
 */
export const shareButton = (actor) =>
  game.user.isGM &&
  !actor.pack &&
  !actor.ownership.default &&
  html`<button type="button" data-action="share">${t("compendium.show_to_players")}</button>`;

/** @this {MoonlightSheet} */
function share() {
  return this.change({ "ownership.default": CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER });
}

/**
 * A button that an observer can press: Foundry disables the real ones.
 * @param {string} action
 * @param {string} key
 * @param {string} label
 */
export const link = (action, key, label) =>
  html`<a class="ml-link" role="button" tabindex="0" data-action="${action}" data-key="${key}">${label}</a>`;

/**
 * A window's actions, each of which ignores the second click of a double-click.
 * @param {Record<string, (this: any, target: HTMLElement, event: PointerEvent) => unknown>} presses
 */
export const onSingleClicks = (presses) =>
  Object.fromEntries(
    Object.entries(presses).map(([name, press]) => [
      name,
      /** @type {(this: unknown, event: PointerEvent, target: HTMLElement) => void} */
      function (event, target) {
        if (!isRepeat(event)) press.call(this, target, event);
      },
    ]),
  );

/**
 * Foundry would copy a dropped Item to the actor, where no Moonlight sheet would ever show it.
 * @param {DragEvent} event
 */
function refuseItem(event) {
  const { type } = dragged(event);
  if (isOnEditor(event) || (!["Item", "Folder"].includes(String(type)) && !String(type).startsWith(MOD)))
    return;
  event.preventDefault();
  event.stopImmediatePropagation();
  warn(t("ml.page.no_items"));
}

/** What Moonlight's sheets share: each field saves itself, and links answer to the keyboard. */
export class MoonlightSheet extends drawnWithNotes(foundry.applications.sheets.ActorSheetV2) {
  /**
   * @override
   * @type {object}
   */
  static DEFAULT_OPTIONS = {
    classes: ["epbridge", "ml-sheet"],
    window: { resizable: true },
    form: { submitOnChange: true },
    actions: { share },
  };

  /** @override */
  get title() {
    const { actor } = this;
    return isA(actor, CHALLENGE, CONFLICT)
      ? game.i18n.localize(`TYPES.Actor.${actor.type}`)
      : shownName(actor);
  }

  /** @override */
  signals() {
    return [rulesChanged, sheetsChanged];
  }

  /** @param {Record<string, unknown>} changes */
  change(changes) {
    return this.actor.update(changes);
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onRender(context, options) {
    await super._onRender(context, options);
    disablePlay(this, "button[data-action]:not([data-list], [data-readied], .ep-notes-box *)");
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    saveFieldsAsTyped(this);
    watchPenaltyBoxes(this.element);
    this.element.addEventListener("drop", refuseItem, { capture: true });
    this.element.addEventListener("keyup", ({ key, target }) => {
      if (key === "Enter" && isElement(target, "a[data-action]")) target.click();
    });
  }
}
