// Shows and edits the notes of a sheet's document, and of its Items.
//
// A sheet's template has an empty element for them. Redraws leave its children alone, so an open editor stays.

import { t } from "../core/i18n.mjs";
import { Markup, withoutControls, html, isElement } from "../core/markup.mjs";
import { warn } from "../core/notify.mjs";
import { joinedNotes, notesOf, partsOfNotes, storeNotes, withItemNotes } from "../documents/notes.mjs";
import { LONGEST_TEXT_FIELD } from "../generated/protocol.mjs";
import { attempt } from "../relay/writes.mjs";
import { draftOf, forgetDraft, keepDraft } from "./drafts.mjs";
import { drawn } from "./window.mjs";

/** @import { Noted } from "../documents/notes.mjs" */

/**
 * The place for a document's notes, in a sheet that is `drawnWithNotes`.
 * @param {Noted} document
 */
export const notesView = ({ id, documentName }) =>
  html`<div class="ep-notes-box" data-ep-filled data-key="notes ${id}" data-item="${documentName === "Item" && id}"></div>`;

/**
 * Whether something is being dropped on an open editor, which makes a link of it.
 * @param {Event} event
 */
export const isOnEditor = ({ target }) => isElement(target, "prose-mirror, prose-mirror *");

/** @param {string} source */
const isBlank = (source) => !source.replace(/<\/?(p|br)\b[^>]*>|&nbsp;/g, "").trim();

/**
 * @param {string} press
 * @param {string} words
 */
const button = (press, words) =>
  html`<button type="button" data-notes="${press}">${t(`notes.${words}`)}</button>`;

/**
 * @param {Noted} document
 * @param {string} whole
 * @returns {Promise<boolean>} Whether these are now its notes.
 */
const store = async (document, whole) =>
  whole.length <= LONGEST_TEXT_FIELD &&
  Boolean((await attempt(storeNotes(document, whole))) || notesOf(document) === whole);

/**
 * Adds what was being written about an Item to its last holder's notes, if it has left their sheet meanwhile.
 * @param {Noted} item
 * @param {string} typed
 * @returns {Promise<boolean>} Whether it did.
 */
async function leaveWithHolder(item, typed) {
  const holder = item instanceof Item && item.parent;
  if (!holder || holder.items.has(String(item.id))) return false;
  const isStored = await store(holder, withItemNotes(holder, item.name, typed));
  if (isStored) warn(t("notes.item_gone", { item: item.name, name: holder.name }));
  return isStored;
}

class NotesBox {
  /** What is on screen, so that it is enriched again only if it has changed. */
  #shown = "";
  #isEditable = false;
  /**
   * @type {{editor: HTMLElement & {value: string}, stored: string, untouched: string | null} | null} The open
   *   editor, the notes as they were when it opened, and its value before anything was typed.
   */
  #editing = null;

  /**
   * @param {HTMLElement} place
   * @param {Noted} document
   */
  constructor(place, document) {
    this.place = place;
    this.document = document;
    place.addEventListener("click", ({ target }) => {
      const press = isElement(target) && target.dataset.notes;
      if (press === "edit") this.#edit();
      else if (press) this.#close({ saving: press === "done" });
    });
    place.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && isElement(target, ".ep-prose a[role=link]")) target.click();
    });
    // The sheet would also take an Item that is dropped on the editor.
    place.addEventListener("drop", (event) => isOnEditor(event) && event.stopPropagation());
  }

  /** @param {boolean} [isEditable] */
  async show(isEditable = this.#isEditable) {
    const { document, place } = this;
    const { plain, rich } = partsOfNotes(document);
    const wanted = JSON.stringify([plain, rich, document.isOwner, (this.#isEditable = isEditable)]);
    if (!this.#editing && isEditable && draftOf(document)) this.#edit();
    if (this.#editing || wanted === this.#shown) return;
    this.#shown = wanted;
    const options = { secrets: document.isOwner, relativeTo: document };
    const enriched =
      rich &&
      (await foundry.applications.ux.TextEditor.implementation.enrichHTML(withoutControls(rich), options));
    if (this.#editing || wanted !== this.#shown) return;
    const text = plain + enriched;
    place.innerHTML =
      html`${text && html`<div class="ep-prose" role="group" tabindex="0" aria-label="${t("notes.title")}">${new Markup(text)}</div>`}${
        isEditable && html`<div class="ep-notes-buttons">${button("edit", text ? "edit" : "write")}</div>`
      }`.source;
    // Foundry's own links are out of the keyboard's reach.
    for (const link of place.querySelectorAll("a:not([href], [tabindex])"))
      Object.assign(link, { tabIndex: 0, role: "link" });
    if (!isEditable) for (const reveal of place.querySelectorAll("secret-block button")) reveal.remove();
  }

  /** @param {any} block A secret whose button has been pressed. */
  toggleSecret(block) {
    const changes = { "system.rich_notes": block.toggleRevealed(partsOfNotes(this.document).rich) };
    if (this.#isEditable) attempt(/** @type {any} */ (this.document).update(changes));
  }

  #edit() {
    const draft = draftOf(this.document);
    const stored = draft?.stored ?? notesOf(this.document);
    const value = withoutControls(draft?.typed ?? stored);
    const editor = foundry.applications.elements.HTMLProseMirrorElement.create({
      // No field has this name, so the draft is not stored when the portrait picker submits the form.
      name: "draft",
      value,
      enriched: "",
      toggled: false,
      collaborate: false,
      compact: true,
      documentUUID: this.document.uuid,
    });
    const editing = (this.#editing = { editor, stored, untouched: draft ? null : value });
    editor.addEventListener("open", () => {
      // The editor writes the same text in its own way.
      if (!draft) editing.untouched = editor.value;
      const area = editor.querySelector("[contenteditable]");
      if (isElement(area))
        Object.assign(area, { role: "textbox", ariaLabel: t("notes.title"), ariaMultiLine: "true" }).focus();
    });
    editor.addEventListener("save", () => this.#editing === editing && this.#close({ saving: true }));
    this.place.innerHTML =
      html`<div class="ep-notes-buttons">${button("done", "done")}${button("cancel", "cancel")}</div>`.source;
    this.place.prepend(editor);
    window.addEventListener("pagehide", this.#keepTyped);
  }

  /** A write cannot be relied on while the page is unloading. */
  #keepTyped = () => {
    if (!this.#editing) return;
    const { editor, stored, untouched } = this.#editing;
    if (editor.value !== untouched) keepDraft(this.document, { typed: editor.value, stored });
  };

  #stopEditing() {
    this.#editing = null;
    forgetDraft(this.document);
    window.removeEventListener("pagehide", this.#keepTyped);
  }

  /** @param {{saving: boolean}} options */
  async #close({ saving }) {
    if (!this.#editing) return;
    if (saving) await this.leave();
    else this.#stopEditing();
    this.#shown = "";
    if (!this.place.isConnected) return;
    await this.show();
    /** @type {HTMLElement | null} */ (this.place.querySelector("[data-notes=edit]"))?.focus();
  }

  /** Stores what has been typed, if anything has, or else keeps it as a draft. */
  async leave() {
    if (!this.#editing) return;
    const [{ document }, { editor, stored, untouched }] = [this, this.#editing];
    const typed = editor.value;
    this.#stopEditing();
    if (typed === untouched) return;
    const { whole, wasEditedMeanwhile } = joinedNotes(stored, isBlank(typed) ? "" : typed, notesOf(document));
    const { name } = (document instanceof Actor && document.token) || document;
    if (await store(document, whole)) return void (wasEditedMeanwhile && warn(t("notes.crossed", { name })));
    if (await leaveWithHolder(document, typed)) return;
    keepDraft(document, { typed, stored });
    warn(t(whole.length > LONGEST_TEXT_FIELD ? "notes.too_long" : "notes.unsaved", { name }));
  }
}

/**
 * `drawn`, for a sheet: it also fills each `notesView`. An open editor is saved when its tab or its window closes.
 * @template {new (...args: any[]) => foundry.applications.api.ApplicationV2<any, any, any>} Base
 * @param {Base} Base
 * @returns {ReturnType<typeof drawn<Base>>}
 */
export function drawnWithNotes(Base) {
  return class extends drawn(Base) {
    /** @type {Map<Element, NotesBox>} */
    #boxes = new Map();

    /** @param {(place: Element) => boolean} isGone */
    #drop(isGone) {
      for (const [place, box] of this.#boxes) if (isGone(place) && this.#boxes.delete(place)) box.leave();
    }

    /**
     * @override
     * @param {any} context
     * @param {any} options
     */
    async _onFirstRender(context, options) {
      await super._onFirstRender(context, options);
      /** @param {Event} event */
      const onChange = ({ target }) =>
        isElement(target, "secret-block") &&
        this.#boxes.get(/** @type {Element} */ (target.closest(".ep-notes-box")))?.toggleSecret(target);
      this.element.addEventListener("change", onChange, { capture: true });
    }

    /**
     * @override
     * @param {any} context
     * @param {any} options
     */
    async _onRender(context, options) {
      await super._onRender(context, options);
      const { document, isEditable } = /** @type {any} */ (this);
      this.#drop((place) => !place.isConnected);
      for (const place of /** @type {NodeListOf<HTMLElement>} */ (
        this.element.querySelectorAll(".ep-notes-box[data-ep-filled]")
      )) {
        const noted =
          place.dataset.item && document instanceof Actor ? document.items.get(place.dataset.item) : document;
        if (!noted) continue;
        const box = this.#boxes.get(place) ?? new NotesBox(place, noted);
        // An unlinked token's Items may be built anew.
        box.document = noted;
        this.#boxes.set(place, box);
        box.show(isEditable);
      }
    }

    /**
     * @override
     * @param {any} options
     */
    async _preClose(options) {
      await super._preClose(options);
      this.#drop(() => true);
    }
  };
}
