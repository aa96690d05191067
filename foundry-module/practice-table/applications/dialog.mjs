// Models `DialogV2`, Foundry's window with a question and a row of buttons.

import { cleanHTML, h } from "../core/html.mjs";
import { ApplicationV2 } from "./application.mjs";
import { FormDataExtended } from "./form-data.mjs";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
  };

  /** Resolves to the button's result or its action, and to null if the dialog is dismissed. */
  static async wait({ rejectClose = false, close, render, submit, ...config } = {}) {
    return new Promise((resolve, reject) => {
      const dialog = new this({
        ...config,
        async submit(result) {
          await submit?.(result, dialog);
          resolve(result);
        },
      });
      dialog.#onRender = () => render?.(new Event("render"), dialog);
      dialog.#onClose = () => {
        const result = close?.(new Event("close"), dialog);
        if (rejectClose) reject(new Error("The dialog was dismissed without a choice."));
        else resolve(result ?? null);
      };
      dialog.render({ force: true }).catch(reject);
    });
  }

  static async confirm({ yes, no, buttons = [], ...config } = {}) {
    const choices = [
      { action: "yes", label: "TABLE.Yes", callback: () => true, ...yes },
      { action: "no", label: "TABLE.No", default: true, callback: () => false, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...config, buttons: [...choices, ...buttons] });
  }

  static async prompt({ ok, buttons = [], ...config } = {}) {
    const confirm = { action: "ok", label: "TABLE.Confirm", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...config, buttons: [confirm, ...buttons] });
  }

  static async input({ ok, ...config } = {}) {
    const callback = (_event, button) => new FormDataExtended(button.form).object;
    return this.prompt({ ...config, ok: { callback, ...ok } });
  }

  #onRender;
  #onClose;

  _initializeApplicationOptions(options) {
    const { buttons, content } = options;
    if (!buttons?.length) throw new Error("A dialog needs at least one button.");
    if (content instanceof Element && (content.tagName !== "DIV" || content.attributes.length)) {
      throw new Error("A dialog's content element must be a div with no attributes.");
    }
    // Content given as an element is not cleaned, but it is still turned into HTML text, so its listeners are
    // lost.
    const html = content instanceof Element ? content.innerHTML : cleanHTML(content ?? "");
    return super._initializeApplicationOptions({ ...options, content: html });
  }

  async _renderHTML() {
    const { buttons, content } = this.options;
    const preferred = buttons.find((button) => button.default) ?? buttons[0];
    const controls = buttons.map((button) => {
      const { action, label, type = "submit", disabled } = button;
      const attributes = {
        type,
        disabled,
        class: button.class,
        "data-action": action,
        autofocus: button === preferred,
      };
      return h("button", attributes, game.i18n.localize(label));
    });
    const body = Object.assign(h("div.dialog-content.standard-form"), { innerHTML: content });
    const onsubmit = (event) => this._onSubmit(event.submitter, event);
    return h("form.dialog-form.standard-form", { onsubmit }, body, h("footer.form-footer", {}, controls));
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _insertElement(element) {
    super._insertElement(element);
    element.addEventListener("close", () => this.close());
    if (this.options.modal) element.showModal();
    else element.show();
  }

  _onClickAction(event, target) {
    if (this.options.buttons.some(({ action }) => action === target.dataset.action))
      this._onSubmit(target, event);
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === target?.dataset.action);
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  async _onRender() {
    this.#onRender?.();
  }

  _onClose() {
    this.#onClose?.();
  }
}
