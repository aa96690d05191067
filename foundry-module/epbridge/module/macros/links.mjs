// Links such as `[[/ep perception -10]]{Spot the drone}`, in any text that Foundry enriches.

import { Refusal, t, tell } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { html, isElement } from "../core/markup.mjs";
import { warnIfRefused } from "../core/notify.mjs";
import { truncateName } from "../documents/snapshots.mjs";
import { isRepeat } from "../ui/window.mjs";
import { readLine, runLine, sendToParty, worldVocabulary } from "./lines.mjs";

/** @import { Line } from "./lines.mjs" */

/** Foundry's own inline rolls have the same brackets, and pass over a command that is not a roll. */
const LINK = /\[\[\/ep(?:\s([^\]]*))?]](?:{([^}]+)})?/gi;

/**
 * They are not buttons, which Foundry disables in a window that the user may only read.
 * @param {Line} line
 * @param {string} typed
 * @param {string | undefined} label
 */
function linkView({ label: does, icon, sending, toParty }, typed, label) {
  // Whoever wrote the link chose its label, so one that does harm says so too.
  const shown = label && sending === "apply" ? `${label} (${does})` : label;
  const sends = game.user.isGM && sending && t(`command.send.${sending}`, { does });
  const hint = t(game.user.isGM ? "command.for_selection" : "command.for_you", { does });
  const own = html`<a role="button" tabindex="0" data-ep-icon="${icon}" title="${hint}">${shown ?? does}</a>`;
  const sender = html`<a role="button" tabindex="0" data-ep-icon="party" data-ep-send title="${sends}"
    aria-label="${sends}">${toParty && (shown ?? sends)}</a>`;
  // A line that starts with `party` is all sender for the GM, and an ordinary link for a player.
  return html`<span class="ep-link" data-ep-line="${typed}">${
    !(sends && toParty) && own
  }${sends && sender}</span>`;
}

/**
 * @param {string} typed
 * @param {string | undefined} label
 */
function view(typed, label) {
  try {
    return linkView(readLine(typed, worldVocabulary()), typed, label);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return html`<span class="ep-link-mistake">${label && `${label} `}<code>/ep ${truncateName(typed)}</code> <small>${tell(error.phrase)}</small></span>`;
  }
}

/** @param {RegExpMatchArray} match */
function enricher([, typed = "", label]) {
  const innerHTML = view(typed, label?.trim() || undefined).source;
  const holder = Object.assign(document.createElement("span"), { innerHTML });
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}

/** @type {Set<string>} The lines whose click has not been answered yet. A redraw may replace their links. */
const pending = new Set();

/**
 * The line is read again, so a link can do nothing that its user could not type.
 * @param {MouseEvent | KeyboardEvent} event
 */
async function press(event) {
  const pressed = isElement(event.target) && event.target.closest("a");
  const typed = pressed ? pressed.parentElement?.dataset.epLine : undefined;
  if (!pressed || typed === undefined) return;
  // Foundry would pause the game on a space, and fold a card on a click.
  event.preventDefault();
  event.stopPropagation();
  if (isRepeat(event) || pending.has(typed)) return;
  pending.add(typed);
  pressed.ariaDisabled = "true";
  try {
    await warnIfRefused(() => {
      const read = readLine(typed, worldVocabulary());
      const line = { ...read, dialog: read.dialog || event.shiftKey, toParty: false };
      if ("epSend" in pressed.dataset) return sendToParty(line);
      return runLine(line, { harmsOwn: !game.user.isGM });
    });
  } finally {
    pending.delete(typed);
    pressed.ariaDisabled = null;
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (["Enter", " "].includes(event.key) && !event.repeat) press(event);
}

/**
 * Foundry calls it again whenever the link is moved, and the browser then ignores the same listeners.
 * @param {HTMLElement} element
 */
function onRender(element) {
  element.addEventListener("click", press);
  element.addEventListener("keydown", onKey);
}

export function registerLinks() {
  // `onRender` is called only for an enricher that has an `id`, which the declarations of 13 leave out.
  const config = { id: `${MOD}-link`, pattern: LINK, enricher, onRender };
  CONFIG.TextEditor.enrichers.push(config);
}
