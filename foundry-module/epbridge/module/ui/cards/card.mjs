// Draws a chat card, which is a report with the buttons that this user may press.

import { t, tell } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { cardOf, oncePerRevision } from "../../documents/card-data.mjs";
import { isRepeat } from "../window.mjs";
import { gmButtons, hasRowsToUndo, isStruck, mayAnswer, offerView, press, rowButton } from "./buttons.mjs";
import { followUpsView } from "./follow-ups.mjs";
import { isShort, reportView } from "./report.mjs";

/** @import { StoredCard } from "../../documents/card-data.mjs" */
/** @import { PartExtras } from "./report.mjs" */

const MOST_OFFERS_SHOWN = 3;

/**
 * The buttons and notices that this user gets on one actor's row.
 * @param {StoredCard} card
 * @param {Wire.Part} part
 * @returns {PartExtras}
 */
function extras(card, part) {
  const { key, who, offers = [], awaited } = part;
  const { isGM } = game.user;
  const struck = isStruck(card, part);
  const offered = mayAnswer(card, part) ? offers.map((offer) => offerView(card, who, offer)) : [];
  // Fold the offers away when there would be too many: for the GM on a long card, since the GM owns every
  // actor, or for anyone who has rolled many dice.
  const foldOffers = !awaited && ((isGM && !isShort(card.report)) || offers.length > MOST_OFFERS_SHOWN);
  // Follow-ups belong to the actor's player. The GM gets them for NPCs, and on cards that the GM made.
  const isOwn = !isGM || who.npc || card.author === game.user.id;
  const missed = isGM && card.missed[who.uuid];
  const undoable = isGM && !struck && hasRowsToUndo(card) && card.effective_parts.includes(key);
  const exempt = card.undone_parts.includes(key);
  const rowByRow = !card.follows && card.report.parts.every((each) => card.undone_parts.includes(each.key));
  const restorable = isGM && exempt && (!card.undone || rowByRow);
  const mark = exempt && !card.undone && html`<span class="ep-mark">${t("card.undone")}</span>`;
  return {
    struck,
    tools: undoable
      ? rowButton(card, part, "undo")
      : html`${mark}${restorable && rowButton(card, part, "restore")}`,
    folded: foldOffers ? offered : [],
    below: [
      missed && html`<p class="ep-warning">${t(`card.missed.${missed}`)}</p>`,
      ...(foldOffers ? [] : offered),
      ...(mayAnswer(card, part) ? followUpsView(card, part, isOwn) : []),
    ],
  };
}

/** @param {StoredCard} card */
function cardView(card) {
  // Players are not shown why Foundry refused a change, but must not think that it was made.
  const isRefused = !game.user.isGM && Object.values(card.missed).includes("refused");
  const marks = [
    ["secret", "blind"].includes(card.mode) && card.mode,
    card.amended && "amended",
    (card.waiting || isRefused) && "waiting",
    card.undone && "undone",
  ];
  return html`<article class="epbridge ep-card ${card.undone && "ep-undone"} ${card.report.brief && "ep-brief"}">
    <header class="ep-title"><span>${tell(card.report.title)}</span>
      ${marks.map((mark) => mark && html` <span class="ep-mark">${t(`card.${mark}`)}</span>`)}</header>
    ${reportView(card.report, (part) => extras(card, part))}
    ${game.user.isGM && gmButtons(card)}
  </article>`;
}

const isDrawable = oncePerRevision((message) => {
  const card = cardOf(message);
  if (!card) return false;
  try {
    cardView(card);
    return Array.isArray(card.actors);
  } catch {
    return false;
  }
});

/**
 * A message's card, unless it is too damaged to draw. Its author can alter it.
 * @param {ChatMessage.Implementation} message
 */
export const drawableCardOf = (message) => (isDrawable(message) ? cardOf(message) : null);

/**
 * Highlights an actor's token while the pointer is on its name, if this user can see the token.
 * @param {HTMLElement} name
 */
function markOnHover(name) {
  const [, scene, , id] = name.dataset.token?.split(".") ?? [];
  /** @returns {any} Foundry's own chat log calls these two protected methods. */
  const token = () => canvas.ready && canvas.scene?.id === scene && canvas.tokens?.get(id);
  name.addEventListener("pointerenter", (event) => {
    if (token()?.visible) token()._onHoverIn(event, { hoverOutOthers: true });
  });
  name.addEventListener("pointerleave", (event) => token() && token()._onHoverOut(event));
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} element
 */
export function drawCard(message, element) {
  const card = message.isContentVisible && cardOf(message);
  const content = element.querySelector(".message-content");
  if (!card || !content) return;
  try {
    content.innerHTML = cardView(card).source;
  } catch {
    content.textContent = t("card.damaged");
  }
  for (const name of content.querySelectorAll(".ep-name")) markOnHover(/** @type {HTMLElement} */ (name));
  for (const pressed of content.querySelectorAll("button")) {
    pressed.addEventListener("click", (event) => isRepeat(event) || press(card, pressed.dataset));
  }
}
