import { html } from "../../../core/markup.mjs";
import { notesView } from "../../../ui/notes.mjs";
import { MoonlightSheet, headView, onSingleClicks } from "./base-sheet.mjs";
import { conditionsView, pressCondition } from "./conditions.mjs";

/** @type {Record<string, (this: VehicleSheet, target: HTMLElement, event: PointerEvent) => unknown>} */
const PRESSES = {
  condition(_target, event) {
    return pressCondition(event, this.actor);
  },
};

export class VehicleSheet extends MoonlightSheet {
  /** @override */
  static DEFAULT_OPTIONS = { position: { width: 400 }, actions: onSingleClicks(PRESSES) };

  /** @override */
  view() {
    const { actor } = this;
    return html`${headView(actor)}${!actor.limited && html`<div class="ml-page">${conditionsView(actor)}${notesView(actor)}</div>`}`;
  }
}
