// Draws the prompts: for each, a card's title, the few rows that matter, and their buttons.

import { nameOf, t, tell } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { gmButtons, isStruck, offerView } from "../cards/buttons.mjs";
import { followUpView } from "../cards/follow-ups.mjs";

/** @import { Prompt, Row } from "./waiting.mjs" */

/** How many rows with no button a prompt shows. The rest are folded. */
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
  const { key, who, verdict, tone, roll, facts = [] } = part;
  const { answers = [], followUps = [], asked = [] } = row ?? {};
  const status =
    game.user.isGM && asked.length > 0 ? askedView(asked) : html`<b class="ep-verdict">${tell(verdict)}</b>`;
  const result = html`<p>${typeof roll === "number" && html`<span class="ep-die">${String(roll).padStart(2, "0")}</span>`}
      <span class="ep-name">${nameOf(who)}</span> ${status}</p>
    ${facts.length > 0 && html`<p class="ep-hint ep-fact">${facts.map(({ phrase }) => tell(phrase)).join(" · ")}</p>`}`;
  return html`<div class="ep-prompt-row ${!isBlind && `ep-${tone}`} ${isStruck(card, part) && "ep-struck"}"
    data-key="${key}" data-kind="${row?.kind}" role="group" aria-label="${nameOf(who)}">${!isBlind && result}
    <div class="ep-choices">${answers.map((offer) => offerView(card, who, offer))}
      ${followUps.map((each) => followUpView(card, part, each))}</div></div>`;
}

/**
 * The row of whoever acts, if that is one actor and this user may know of them.
 * @param {Wire.Card} card
 */
const actingPart = ({ actors, report }) =>
  report.parts.find(({ who }) => actors.length === 1 && actors[0] === who.uuid);

/**
 * A card's title, after the name of whoever acts on others: "Guard 3 · Medium Pistol".
 * @param {Wire.Card} card
 */
function captionOf(card) {
  const acting = card.report.parts.length > 1 && actingPart(card);
  return `${acting ? `${nameOf(acting.who)} · ` : ""}${tell(card.report.title)}`;
}

/**
 * The rows that have no button, but are what the prompt is about: what changed, what is held, or who acts.
 * @param {Prompt} prompt
 */
function contextOf({ card, isBlind, isHeld, rows, revised }) {
  const { parts } = card.report;
  const matters = (/** @type {Wire.Part} */ part) =>
    isHeld || parts.length <= 2 || revised.includes(part) || part === actingPart(card);
  return parts.filter((part) => !isBlind && matters(part) && !rows.some((row) => row.part === part));
}

/** @param {Prompt} prompt */
function promptView(prompt) {
  const { card, kind, isBlind, isHeld, rows } = prompt;
  const caption = isBlind ? t("prompt.blind") : captionOf(card);
  // The players' characters come before the NPCs, who may be folded away.
  const context = contextOf(prompt).sort((a, b) => Number(a.who.npc) - Number(b.who.npc));
  const [first, folded] = [context.slice(0, MOST_RESULTS), context.slice(MOST_RESULTS)];
  const shown = card.report.parts.flatMap((part) => {
    const row = rows.find((each) => each.part === part);
    return row || first.includes(part) ? rowView(prompt, part, row) : [];
  });
  const more = html`<details><summary>${t("prompt.more", { count: folded.length })}</summary>
    ${folded.map((part) => rowView(prompt, part, undefined))}</details>`;
  const mark = card.undone ? "card.undone" : kind !== "offer" && `prompt.kind.${kind}`;
  const isSecret = ["secret", "blind"].includes(card.mode) && !isBlind;
  // Effects that wait must be applied or undone, or they would be forgotten.
  const dismiss = html`<button type="button" class="ep-dismiss" aria-label="${t("prompt.dismiss")}"
    title="${t("prompt.dismiss")}">×</button>`;
  return html`<section class="ep-prompt" data-key="${card.id}" data-kind="${kind}" aria-label="${caption}">
    <header><b>${caption}</b>
      ${isSecret && html`<span class="ep-mark">${t(`card.${card.mode}`)}</span>`}
      ${mark && html`<span class="ep-mark">${t(mark)}</span>`}</header>
    ${shown}
    ${folded.length > 0 && more}
    ${isHeld && gmButtons(card)}
    ${!(isHeld && card.waiting) && dismiss}
  </section>`;
}

/**
 * @param {Prompt[]} prompts
 * @param {string} key The key that moves the focus here, as it is written.
 */
export const promptsView = (prompts, key) =>
  html`<summary><span>${t("prompt.heading", { number: prompts.length })}</span> ${key && html`<kbd>${key}</kbd>`}</summary>
    <div class="ep-prompt-list" aria-live="polite">${prompts.map(promptView)}</div>`;
