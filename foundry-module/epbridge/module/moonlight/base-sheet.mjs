import { rulesChanged } from "../settings.mjs";
import { labelled, numberBox, textBox } from "../ui/controls.mjs";
import { html, isElement } from "../ui/markup.mjs";
import { at, saveFieldsAsTyped } from "../ui/sheet/editing.mjs";
import { drawn } from "../ui/window.mjs";
import { t } from "../words.mjs";
import { sheetsChanged } from "./actors.mjs";

const SIDEBAR_WIDTH = 350;

/**
 * A panel opens unasked on every screen, so it keeps clear of the sheet that a player is using.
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
  labelled(label, numberBox(at(`system.${path}`), value, bounds));

/** @param {Actor.Implementation} actor */
export const titleBox = (actor) =>
  html`<div class="ml-title">${textBox(at("name", { label: t("sheet.name") }), actor.name)}</div>`;

/** What Moonlight's sheets share: each field saves itself, and links answer to the keyboard. */
export class MoonlightSheet extends drawn(foundry.applications.sheets.ActorSheetV2) {
  /**
   * @override
   * @type {object}
   */
  static DEFAULT_OPTIONS = {
    classes: ["epbridge", "ml-sheet"],
    window: { resizable: true },
    form: { submitOnChange: true },
  };

  /** @override */
  signals() {
    return [rulesChanged, sheetsChanged];
  }

  /** @param {Record<string, unknown>} changes */
  change(changes) {
    return this.actor.update(changes);
  }

  /** @param {MouseEvent} _event */
  clicked(_event) {}

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    saveFieldsAsTyped(this);
    this.element.addEventListener("click", (event) => this.clicked(event));
    this.element.addEventListener("keyup", ({ key, target }) => {
      if (key === "Enter" && isElement(target, "a")) target.click();
    });
  }
}
