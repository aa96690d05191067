import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { warn } from "../../../core/notify.mjs";
import { LARGEST_FILE_MB } from "../../../generated/protocol.mjs";
import { presenceChanged } from "../../../net/presence.mjs";
import { drawn } from "../../../ui/window.mjs";
import { create, namesake, update } from "./actors.mjs";
import { read } from "./reading.mjs";
import { review } from "./review.mjs";

/** @import { Entry } from "./review.mjs" */

const TYPING_MS = 300;

/** Paste or drop, see what was understood, confirm. Nothing is created before that. */
export class ImportDialog extends drawn(foundry.applications.api.ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "epbridge-import",
    classes: ["epbridge", "ep-dialog", "ep-import"],
    window: { title: "EPBRIDGE.import.title", resizable: true },
    position: { width: 640, height: 640 },
    actions: { confirm: ImportDialog.#confirm, ready: ImportDialog.#ready },
  };

  /** @type {ImportDialog | undefined} */
  static #last;

  static open() {
    if (!ImportDialog.#last?.rendered) ImportDialog.#last = new ImportDialog();
    return ImportDialog.#last.render({ force: true });
  }

  /**
   * Each file, by name and size, and the pasted text. One has no entries while it is being read.
   * @type {Map<string, {name: string, blob: Blob, entries?: Entry[]}>}
   */
  #sources = new Map();
  #text = "";
  #timer = 0;
  #writing = false;

  get #entries() {
    return [...this.#sources.values()].flatMap(({ entries = [] }) => entries);
  }

  get #chosen() {
    return this.#entries.filter(({ character, plan }) => character && plan !== "skip");
  }

  get #busy() {
    return this.#writing || this.#timer !== 0 || [...this.#sources.values()].some(({ entries }) => !entries);
  }

  /** @override */
  signals() {
    return [presenceChanged];
  }

  /** @override */
  refresh() {
    for (const [key, { name, blob, entries }] of this.#sources) {
      if (entries?.[0]?.refusal?.key === "refusal.needs_bridge") this.#read(key, name, blob);
    }
  }

  /** @override */
  view() {
    const count = this.#chosen.length;
    return html`<label class="ep-field"><span>${t("import.paste")}</span>
        <textarea name="text" rows="4" spellcheck="false" placeholder="${t("import.example")}">${`\n${this.#text}`}</textarea></label>
      <div class="ep-row ep-sources">
        <label class="ep-files"><input type="file" class="ep-unseen" multiple>${t("import.files")}</label>
        <button type="button" data-action="ready">${t("import.ready.button")}</button>
      </div>
      <div class="ep-scroll">${this.#entries.map(review)}
        ${this.#sources.size === 0 && html`<p class="ep-drop">${t("import.drop", { limit: LARGEST_FILE_MB })}</p>`}</div>
      <footer class="ep-submit">
        <button type="button" class="ep-main" data-action="confirm" ${(this.#busy || !count) && html`disabled`}>
          ${this.#busy ? t("import.reading") : count ? t("import.confirm", { count }) : t("import.nothing")}</button>
      </footer>`;
  }

  /**
   * @param {string} key
   * @param {string} name
   * @param {Blob} blob
   */
  async #read(key, name, blob) {
    /** @type {{name: string, blob: Blob, entries?: Entry[]}} */
    const source = { name, blob };
    this.#sources.set(key, source);
    this.render();
    const { characters, refusal } = await read(blob);
    source.entries = (characters ?? [undefined]).map((character) => ({
      id: foundry.utils.randomID(),
      source: name,
      name: character?.name || name.replace(/\.\w+$/, "") || t("import.unnamed"),
      role: character?.npc ? "npc" : "character",
      plan: character?.name && namesake(character.name) ? "update" : "create",
      character,
      refusal,
    }));
    this.render();
  }

  /** @param {Iterable<File>} files */
  #readFiles(files) {
    for (const file of files) this.#read(`${file.name} ${file.size}`, file.name, file);
  }

  /** @param {string} text */
  #onTyped(text) {
    this.#text = text;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      if (text.trim()) this.#read("", "", new Blob([text]));
      else this.#sources.delete("");
      this.render();
    }, TYPING_MS);
  }

  /** @param {HTMLInputElement} input */
  #onInput(input) {
    const entry = this.#entries.find(({ id }) => id === input.dataset.entry);
    if (input.type === "file") {
      this.#readFiles([...(input.files ?? [])]);
      input.value = "";
    } else if (entry) {
      Object.assign(entry, { [input.name]: input.value });
      if (entry.plan === "update" && !namesake(entry.name)) entry.plan = "create";
    } else {
      this.#onTyped(input.value);
    }
    this.render();
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    const { element } = this;
    element.addEventListener("input", ({ target }) =>
      this.#onInput(/** @type {HTMLInputElement} */ (target)),
    );
    element.addEventListener("dragover", (event) => event.preventDefault());
    element.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#readFiles([...event.dataTransfer.files]);
    });
    element.querySelector("textarea")?.focus();
  }

  /** @this {ImportDialog} */
  static #ready() {
    this.#read("ready", t("import.ready.button"), new Blob([t("import.ready.text")]));
  }

  /** @this {ImportDialog} */
  static async #confirm() {
    if (this.#busy) return;
    this.#writing = true;
    this.render();
    try {
      for (const entry of this.#chosen) {
        const character = /** @type {Wire.Imported} */ (entry.character);
        const name = entry.name.trim() || t("import.unnamed");
        const old = entry.plan === "update" && namesake(name);
        const actor = await (old ? update(old, character) : create(character, { name, role: entry.role }));
        // Whatever happens to the next one, a second click must not create this one again.
        if (actor) entry.plan = "skip";
        else warn(t("import.failed", { name }));
      }
    } finally {
      this.#writing = false;
      await (this.#chosen.length > 0 ? this.render() : this.close());
    }
  }
}
