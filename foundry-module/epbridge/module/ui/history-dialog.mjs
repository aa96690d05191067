import { t, tell } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { html } from "../core/markup.mjs";
import { sendGmRequest } from "../relay/gm-requests.mjs";
import { choicesOf } from "./forms/controls.mjs";
import { radios, tick } from "./forms/fields.mjs";
import { FormDialog } from "./forms/form-dialog.mjs";
import { isRepeat } from "./window.mjs";

const MEDIA = { html: "text/html", csv: "text/csv", json: "application/json" };
const BYTE_ORDER_MARK = "\ufeff";

/**
 * @param {string} text
 * @param {keyof MEDIA} format
 * @param {boolean} forPlayers
 */
function download(text, format, forPlayers) {
  // Without the mark, Excel reads a CSV in the local code page instead of UTF-8.
  const data = format === "csv" ? BYTE_ORDER_MARK + text : text;
  const day = new Date().toLocaleDateString("sv");
  const reader = t(`history.file.${forPlayers ? "players" : "gm"}`);
  foundry.utils.saveDataToFile(data, MEDIA[format], `${game.world.id}-${day}-${reader}.${format}`);
}

/** Saves the world's history as a file. */
export class HistoryDialog extends FormDialog {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "epbridge-history",
    window: { title: "EPBRIDGE.history.title" },
    position: { width: 400 },
    actions: { save: HistoryDialog.#save },
  };

  /** @type {HistoryDialog | undefined} */
  static #last;

  static open() {
    if (!HistoryDialog.#last?.rendered) HistoryDialog.#last = new HistoryDialog();
    return HistoryDialog.#last.render({ force: true });
  }

  /** @override */
  values = { span: "evening", public: false };
  #problem = "";
  #busy = false;

  /** @override */
  view() {
    const spans = choicesOf("history.span", ["evening", "all"]);
    const fields = this.draw(
      radios("span", t("history.span.name"), spans, { bare: true }),
      tick("public", t("history.public"), { hint: t("history.public_hint") }),
    );
    return html`${fields}
      ${this.#problem && html`<p class="ep-warning" role="alert">${this.#problem}</p>`}
      <footer class="ep-submit">${Object.keys(MEDIA).map(
        (format) => html`<button type="button" class="${format === "html" && "ep-main"}" data-action="save"
          data-format="${format}" ${this.#busy && html`disabled`}>${t(`history.save.${format}`)}</button>`,
      )}</footer>`;
  }

  /**
   * @this {HistoryDialog}
   * @param {PointerEvent} event
   * @param {HTMLElement} button
   */
  static async #save(event, button) {
    if (isRepeat(event) || this.#busy) return;
    const format = /** @type {keyof MEDIA} */ (button.dataset.format);
    const choices = { evening: this.values.span === "evening", public: this.values.public };
    this.#busy = true;
    this.render();
    const { reply, refusal } = await sendGmRequest({
      type: "export",
      head: game.settings.get(MOD, "head") || null,
      format,
      language: game.i18n.lang === "fr" ? "fr" : "en",
      ...choices,
    });
    if (reply?.type === "exported") download(reply.text, format, choices.public);
    [this.#busy, this.#problem] = [false, refusal ? tell(refusal) : ""];
    this.render();
  }
}
