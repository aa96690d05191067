// Models the base classes of actor and Item sheets, and how a package registers its own.

import { h } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { expandObject } from "../core/objects.mjs";
import { NotModelled, strict } from "../core/strict.mjs";
import { ApplicationV2 } from "./application.mjs";
import { corner } from "./frame.mjs";

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "{id}",
    classes: ["sheet"],
    tag: "form",
    viewPermission: 1,
    editPermission: 3,
    actions: { editImage: () => ui.notifications.info(t("Sheet.NoFilePicker")) },
    form: {
      async handler(event, form, formData) {
        if (!this.isEditable) return;
        await this._processSubmitData(event, form, this._processFormData(event, form, formData));
      },
    },
  };

  #title;

  _initializeApplicationOptions(options) {
    const uniqueId = `${this.constructor.name}-${options.document.uuid.replaceAll(".", "-")}`;
    return { ...super._initializeApplicationOptions(options), uniqueId };
  }

  get document() {
    return this.options.document;
  }

  get title() {
    const { documentName, type, name } = this.document;
    const label = `TYPES.${documentName}.${type}`;
    return game.i18n.has(label) ? `${game.i18n.localize(label)}: ${name}` : name;
  }

  get isVisible() {
    return this.document.testUserPermission(game.user, this.options.viewPermission);
  }

  get isEditable() {
    if (this.document.compendium?.locked) return false;
    return this.document.testUserPermission(game.user, this.options.editPermission);
  }

  _canRender(options) {
    if (this.isVisible) return undefined;
    if (options.force) ui.notifications.warn(t("Sheet.Private"));
    return false;
  }

  _configureRenderOptions(options) {
    super._configureRenderOptions(options);
    if (this.#title !== this.title) options.window = { title: (this.#title = this.title), ...options.window };
  }

  async _prepareContext(_options) {
    const { document, isEditable: editable, id: rootId } = this;
    return { document, source: document._source, editable, user: game.user, rootId };
  }

  async _onFirstRender(_context, _options) {
    // A subclass that does not call this is never told of updates, in Foundry as here.
    this.document.apps[this.id] = this;
  }

  async _onRender(_context, _options) {
    if (!this.isEditable) this._toggleDisabled(true);
  }

  _onClose(_options) {
    delete this.document.apps[this.id];
  }

  _toggleDisabled(disabled) {
    for (const control of this.form?.elements ?? []) {
      if (control.closest(".window-content")) control.disabled = disabled;
    }
  }

  _processFormData(_event, _form, formData) {
    return expandObject(formData.object);
  }

  async _processSubmitData(_event, _form, submitData, options) {
    await this.document.update(submitData, options);
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { position: { width: 600 } };

  get actor() {
    return this.document;
  }

  get token() {
    return this.document.token;
  }

  async _onRender(context, options) {
    await super._onRender(context, options);
    this.element.ondragover = (event) => event.preventDefault();
    this.element.ondrop = (event) => this.#onDrop(event);
  }

  /** Copies a dropped Item to this actor, unless it is the actor's own. It keeps its id if that is free. */
  async #onDrop(event) {
    event.preventDefault();
    const text = event.dataTransfer.getData("text/plain");
    const { type, uuid } = text.startsWith("{") ? JSON.parse(text) : {};
    const item = type === "Item" && this.isEditable && (await foundry.utils.fromUuid(uuid));
    if (!item || item.parent === this.actor) return;
    const keepId = !this.actor.items.has(item.id);
    await this.actor.createEmbeddedDocuments("Item", [item.toObject()], { keepId });
  }

  _configureRenderOptions(options) {
    super._configureRenderOptions(options);
    if (this.position.left !== undefined) return;
    options.position = { ...corner(this.position.width), ...options.position };
  }
}

export class ItemSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { position: { width: 480 } };

  get item() {
    return this.document;
  }

  get actor() {
    return this.document.actor;
  }
}

/** The sheet of a type for which no package has registered one. */
class BaseSheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { position: { width: 360 } };

  async _renderHTML() {
    return h("p.hint", {}, t("Sheet.None"));
  }

  _replaceHTML(result, content) {
    content.replaceChildren(result);
  }
}

const registered = [];
const sheets = new WeakMap();

export const DocumentSheetConfig = strict("DocumentSheetConfig", {
  registerSheet({ documentName }, _scope, sheetClass, { types, makeDefault = false } = {}) {
    if (!(sheetClass.prototype instanceof DocumentSheetV2))
      throw new Error("A sheet must extend DocumentSheetV2.");
    registered[makeDefault ? "unshift" : "push"]({ documentName, sheetClass, types });
  },
});

/**
 * @param {object} document
 * @returns {DocumentSheetV2} The same instance each time.
 */
export function sheetOf(document) {
  const { documentName } = document;
  if (!["Actor", "Item", "JournalEntry"].includes(documentName))
    throw new NotModelled(`${documentName} sheets`);
  const claims = (entry) =>
    entry.documentName === documentName && (entry.types?.includes(document.type) ?? true);
  if (!sheets.has(document))
    sheets.set(document, new (registered.find(claims)?.sheetClass ?? BaseSheet)({ document }));
  return sheets.get(document);
}
