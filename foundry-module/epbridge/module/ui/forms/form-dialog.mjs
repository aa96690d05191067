// A window that draws forms and keeps their values as they are typed. `fields.mjs` says how to write a form.

import { html, isBeingTyped } from "../../core/markup.mjs";
import { drawn } from "../window.mjs";
import { formView } from "./form-view.mjs";
import { enter } from "./values.mjs";

/** @import { Field, Form, Values } from "./fields.mjs" */

export class FormDialog extends drawn(foundry.applications.api.ApplicationV2) {
  /**
   * @override
   * @type {object}
   */
  static DEFAULT_OPTIONS = { classes: ["epbridge", "ep-dialog"] };

  /** @type {Values} */
  values = {};
  /** @type {Map<string, Field>} Each field as it was last drawn, by name. */
  #fields = new Map();
  /** What gets the focus when the window opens: the first element that matches. */
  focusesOn = "[data-first]";

  /**
   * For `view` to call.
   * @param {Form[]} form
   */
  draw(...form) {
    return formView(form, this.values, (field) => {
      this.#fields.set(field.name, field);
      return html`name="${field.name}"`;
    });
  }

  /**
   * Called once the user has changed a field's value.
   * @param {string} _name
   */
  onEdit(_name) {
    this.refresh();
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    this.element.addEventListener("input", ({ target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      const field = this.#fields.get(input.name);
      if (!field) return;
      enter(field, this.values, input);
      this.onEdit(field.name);
    });
    // A refusal can open a dialog when its user has already gone on to type elsewhere.
    if (!isBeingTyped(document.activeElement ?? document.body))
      /** @type {HTMLElement | null} */ (this.element.querySelector(this.focusesOn))?.focus();
  }
}
