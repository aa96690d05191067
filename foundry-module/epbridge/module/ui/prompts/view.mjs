// Draws the prompts: for each, a card's title, the few rows that matter, and their buttons.

import { nameOf, t, tell } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { gmButtons, isStruck, offerView } from "../cards/buttons.mjs";
import { followUpView } from "../cards/follow-ups.mjs";

/** @import { Prompt, Row } from "./waiting.mjs" */

/** How many rows with no button a prompt shows. The card has the rest. */
const MOST_RESULTS = 4;

/**
 * Tells the GM whose answer is awaited.
 * @param {User.Implementation[]} asked
 */
function askedView(asked) {
  const present = asked.filter(({ active }) => active);
  const [key, users] = present.length > 0 ? ["prompt.waiting_for", present] : ["prompt.away", asked];
  const names = users.map(({ name }) => name).join(", ");
  return html`<span class="ep-asked">${t(key, { names })}</span>`;
}

/**
 * @param {Prompt} prompt
 * @param {Wire.Part} part
 * @param {Row | undefined} row
 */
function rowView({ card, isBlind }, part, row) {
  const { key, who, verdict, tone, roll, tally, facts = [] } = part;
  const { answers = [], followUps = [], asked = [] } = row ?? {};
  const die = typeof roll === "number" ? String(roll).padStart(2, "0") : tally;
  const status =
    game.user.isGM && asked.length > 0 ? askedView(asked) : html`<b class="ep-verdict">${tell(verdict)}</b>`;
  const result = html`<p>${typeof die !== "undefined" && die !== null && html`<span class="ep-die">${die}</span>`}
      <span class="ep-name">${nameOf(who)}</span> ${status}</p>
    ${facts.length > 0 && html`<p class="ep-hint ep-fact">${facts.map(({ phrase }) => tell(phrase)).join(" · ")}</p>`}`;
  return html`<div class="ep-prompt-row ${!isBlind && `ep-${tone}`} ${isStruck(card, part) && "ep-struck"}"
    data-key="${key}" role="group" aria-label="${nameOf(who)}">${!isBlind && result}
    <div class="ep-choices">${answers.map((offer) => offerView(card, who, offer))}
      ${followUps.map((each) => followUpView(card, part, each))}</div></div>`;
}

/**
 * The rows that have no button, but are what the prompt is about: what changed, what is held, or who acts.
 * @param {Prompt} prompt
 */
function contextOf({ card, isBlind, isHeld, rows, revised }) {
  const { parts } = card.report;
  const isActing = (/** @type {Wire.Part} */ { who }) =>
    card.actors.length === 1 && card.actors[0] === who.uuid;
  const matters = (/** @type {Wire.Part} */ part) =>
    isHeld || parts.length <= 2 || revised.includes(part) || isActing(part);
  return parts.filter((part) => !isBlind && matters(part) && !rows.some((row) => row.part === part));
}

/** @param {Prompt} prompt */
function promptView(prompt) {
  const { card, kind, isBlind, isHeld, rows } = prompt;
  const title = isBlind ? t("prompt.blind") : tell(card.report.title);
  const results = contextOf(prompt);
  const shown = card.report.parts.flatMap((part) => {
    const row = rows.find((each) => each.part === part);
    return row || results.slice(0, MOST_RESULTS).includes(part) ? rowView(prompt, part, row) : [];
  });
  const more = results.length - MOST_RESULTS;
  const mark = card.undone ? "card.undone" : kind !== "offer" && `prompt.kind.${kind}`;
  const isSecret = ["secret", "blind"].includes(card.mode) && !isBlind;
  return html`<section class="ep-prompt" data-key="${card.id}" data-kind="${kind}" aria-label="${title}">
    <header><b>${title}</b>
      ${isSecret && html`<span class="ep-mark">${t(`card.${card.mode}`)}</span>`}
      ${mark && html`<span class="ep-mark">${t(mark)}</span>`}</header>
    ${shown}
    ${more > 0 && html`<p class="ep-hint">${t("prompt.more", { count: more })}</p>`}
    ${isHeld && gmButtons(card)}
    <button type="button" class="ep-dismiss" aria-label="${t("prompt.dismiss")}" title="${t("prompt.dismiss")}">×</button>
  </section>`;
}

/**
 * @param {Prompt[]} prompts
 * @param {string} key The key that moves the focus here, as it is written.
 */
export const promptsView = (prompts, key) =>
  html`<summary><span>${t("prompt.heading", { count: prompts.length })}</span> ${key && html`<kbd>${key}</kbd>`}</summary>
    <div class="ep-prompt-list" aria-live="polite">${prompts.map(promptView)}</div>`;
