// A journal entry's window. It shows every page, and lets an owner edit one in place.

import { cleanHTML, h } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { HTMLProseMirrorElement } from "./elements.mjs";
import { DocumentSheetV2 } from "./sheets.mjs";
import { TextEditor } from "./text-editor.mjs";

export class JournalEntrySheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["journal-sheet"], viewPermission: 2, position: { width: 520 } };

  /** The editors that are open, by their page's id. */
  #editors = new Map();

  get title() {
    return this.document.name;
  }

  #edit(page) {
    const editor = HTMLProseMirrorElement.create({ name: "text.content", value: page.text.content });
    editor.addEventListener("save", async () => {
      if (!this.#editors.delete(page.id)) return;
      await page.update({ "text.content": editor.value });
      this.render();
    });
    this.#editors.set(page.id, editor);
    this.element.querySelector(`[data-page-id="${page.id}"] .journal-page-content`).replaceChildren(editor);
  }

  async #pageView(page) {
    const onchange = ({ target }) =>
      target.matches("secret-block") &&
      page.update({ "text.content": target.toggleRevealed(page.text.content) });
    const content = h("section.journal-page-content", { onchange });
    const options = { secrets: page.isOwner, relativeTo: page };
    content.innerHTML = await TextEditor.enrichHTML(cleanHTML(page.text.content), options);
    const onclick = () => this.#editors.has(page.id) || this.#edit(page);
    const header = h(
      "header",
      {},
      h("h2", {}, page.name),
      page.isOwner && h("button", { onclick }, t("Editor.Edit")),
    );
    return h("article.journal-entry-page", { "data-page-id": page.id }, header, content);
  }

  async _renderHTML() {
    return Promise.all(this.document.pages.map((page) => this.#pageView(page)));
  }

  /** Foundry edits a page in a window of its own, which a redraw of this one does not disturb. */
  _replaceHTML(pages, content) {
    if (this.#editors.size === 0) content.replaceChildren(...pages);
  }
}
