// Models Foundry's custom elements for rich text: the editor, a secret block, and an enricher's wrapper.

import { guarded } from "../core/events.mjs";
import { cleanHTML, dragData, h } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { randomID } from "../core/objects.mjs";
import { NotModelled } from "../core/strict.mjs";
import { TextEditor } from "./text-editor.mjs";

const BLOCKS = "p, h1, h2, h3, h4, h5, h6, ul, ol, section, table, blockquote, pre, hr";

const fire = (element, type) => element.dispatchEvent(new Event(type, { bubbles: true, cancelable: true }));

/** HTML as the editor writes it: in blocks, with runs of spaces closed up, and never empty. */
function inBlocks(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: cleanHTML(html) });
  const blocks = [];
  let loose = null;
  for (const node of [...content.childNodes]) {
    if (node.matches?.(BLOCKS)) {
      blocks.push(node);
      loose = null;
    } else if (loose) loose.append(node);
    else if (node.nodeName !== "#text" || node.data.trim()) blocks.push((loose = h("p", {}, node)));
  }
  const written = blocks.map(({ outerHTML }) => outerHTML).join("");
  return written.replaceAll("<p><br></p>", "<p></p>").replace(/[ \n]+/g, " ") || "<p></p>";
}

/**
 * An editor that is always open. It reads `value` once, and its children are its own. Each time it leaves the
 * page it saves, too late for its form to hear, and each time it returns it starts again without the caret.
 */
export class HTMLProseMirrorElement extends HTMLElement {
  static formAssociated = true;

  #value;
  #content = null;

  static create({ name, value = "", toggled = false, collaborate = false }) {
    if (toggled || collaborate) throw new NotModelled("a toggled or collaborative editor");
    return h("prose-mirror", { name, value });
  }

  get name() {
    return this.getAttribute("name");
  }

  get value() {
    return this.#content ? inBlocks(this.#content.innerHTML) : this.#value;
  }

  connectedCallback() {
    this.#value ??= this.getAttribute("value") ?? "";
    this.removeAttribute("value");
    this.classList.add("editor", "prosemirror", "active");
    const content = h("div.editor-content.ProseMirror", {
      contenteditable: "true",
      onkeydown: (event) => this.#onKey(event),
      ondrop: (event) => this.#onDrop(event),
    });
    content.innerHTML = inBlocks(this.#value).replaceAll("<p></p>", "<p><br></p>");
    // The editor is not ready until a moment after it is on the page.
    queueMicrotask(() => {
      if (!this.isConnected) return;
      this.#content = content;
      this.replaceChildren(this.#menu(), h("div.editor-container", {}, content));
      document.execCommand("defaultParagraphSeparator", false, "p");
      fire(this, "open");
    });
  }

  disconnectedCallback() {
    if (this.#content) this.#save();
    this.#content = null;
  }

  #menu() {
    const commands = {
      bold: () => document.execCommand("bold"),
      italic: () => document.execCommand("italic"),
      secret: () => this.#toggleSecret(),
      save: () => this.#save(),
    };
    const button = ([action, onclick]) => {
      const onmousedown = (event) => event.preventDefault();
      return h("button", { "data-action": action, onclick, onmousedown }, t(`Editor.${action}`));
    };
    return h("menu.editor-menu", {}, Object.entries(commands).map(button));
  }

  #toggleSecret() {
    const block = [...this.#content.children].find((each) => each.contains(getSelection().anchorNode));
    if (block?.matches(".secret")) return block.replaceWith(...block.childNodes);
    const secret = h("section.secret", { id: `secret-${randomID()}` });
    block?.replaceWith(secret);
    if (block) secret.append(block);
  }

  #save() {
    if (!fire(this, "save") || this.value === this.#value) return;
    this.#value = this.value;
    fire(this, "change");
  }

  #onKey(event) {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.#save();
  }

  /** A dropped document becomes a link. The event goes on to whatever holds the editor. */
  async #onDrop(event) {
    const data = dragData(event);
    if (!data.uuid) return;
    event.preventDefault();
    const link = await TextEditor.getContentLink(data);
    if (link) this.#content.lastElementChild.insertAdjacentHTML("beforeend", link);
  }
}

/** Its button only reports the click: whoever drew the text must store the change. */
export class HTMLSecretBlockElement extends HTMLElement {
  get secret() {
    return this.querySelector(":scope > .secret");
  }

  get revealed() {
    return this.secret.matches(".revealed");
  }

  connectedCallback() {
    if (this.secret.querySelector(":scope > .reveal")) return;
    const label = t(this.revealed ? "Editor.Hide" : "Editor.Reveal");
    this.secret.prepend(h("button.reveal", { onclick: () => fire(this, "change") }, label));
  }

  toggleRevealed(content) {
    const { id } = this.secret;
    const tag = new RegExp(`<section[^i]+id="${id}"[^>]*>`);
    return content.replace(tag, `<section class="secret${this.revealed ? "" : " revealed"}" id="${id}">`);
  }
}

/** It calls its enricher's `onRender` each time it is put on the page, or moved there. */
export class HTMLEnrichedContentElement extends HTMLElement {
  connectedCallback() {
    const config = CONFIG.TextEditor.enrichers.find(({ id }) => id === this.getAttribute("enricher"));
    guarded(() => config?.onRender?.(this));
  }
}

export function defineElements() {
  customElements.define("prose-mirror", HTMLProseMirrorElement);
  customElements.define("secret-block", HTMLSecretBlockElement);
  customElements.define("enriched-content", HTMLEnrichedContentElement);
}
