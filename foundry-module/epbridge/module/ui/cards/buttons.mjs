// The buttons of a card, which its prompt shows too, and what each of them does.

import { actorOf, nameOf, t, tell } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { warn } from "../../core/notify.mjs";
import { DIALOGS } from "../../core/registry.mjs";
import { find } from "../../documents/snapshots.mjs";
import { act } from "../../net/requests.mjs";
import { sends } from "../pending.mjs";
import { followUp, whileOffered } from "./follow-ups.mjs";

/** @import { StoredCard } from "../../documents/card-data.mjs" */

/**
 * Whether a row has been undone, alone or with its card.
 * @param {StoredCard} card
 * @param {Wire.Part} part
 */
export const isStruck = (card, { key }) => card.undone || card.undone_parts.includes(key);

/**
 * Whether this user may press a row's answers and follow-ups.
 * @param {StoredCard} card
 * @param {Wire.Part} part
 */
export const mayAnswer = (card, part) =>
  !isStruck(card, part) && (game.user.isGM || (card.mode !== "blind" && Boolean(actorOf(part.who)?.isOwner)));

/** @param {StoredCard} card */
export const hasRowsToUndo = ({ report }) => report.parts.length > 1 && !report.indivisible;

/**
 * Whether this answer slot belongs to a question that the card is waiting on.
 * @param {StoredCard} card
 * @param {string} slot
 */
const isAwaited = (card, slot) =>
  card.report.parts.some(
    ({ awaited, offers = [] }) => awaited && offers.some((offer) => offer.slot === slot),
  );

/**
 * The control for a card's buttons. They all share one, since a press on any of them makes the others stale.
 * A question that is waiting for its answer has its own, since it stays valid while others are answered.
 * @param {StoredCard} card
 */
const controlFor = (card, slot = "") => `${card.id} ${card.revision} ${isAwaited(card, slot) ? slot : ""}`;

/**
 * @param {StoredCard} card
 * @param {string} press
 * @param {string} label
 */
const button = (card, press, label) =>
  html`<button type="button" data-press="${press}" data-key="${press}" ${press !== "amend" && sends(controlFor(card))}>${label}</button>`;

/**
 * @param {StoredCard} card
 * @param {Wire.Part} part
 * @param {"undo" | "restore"} press
 */
export function rowButton(card, { key, who }, press) {
  const name = nameOf(who);
  const [text, label] =
    press === "undo"
      ? [t("card.undo"), t("card.undo_part", { name })]
      : [t("card.restore"), t("card.restore_part", { name })];
  return html`<button type="button" class="ep-undo-part" data-press="${press}" data-part="${key}"
    ${sends(controlFor(card))} aria-label="${label}">${text}</button>`;
}

/**
 * @param {StoredCard} card
 * @param {Wire.Who} who
 * @param {Wire.Offer} offer
 */
export const offerView = (card, who, offer) =>
  html`<button type="button" class="ep-offer" data-press="answer" data-slot="${offer.slot}"
    data-choice="${offer.choice}" data-key="${offer.slot} ${offer.choice}" ${sends(controlFor(card, offer.slot))} ${whileOffered(card, who, offer)}>
    <b>${tell(offer.label)}</b> <span>${tell(offer.consequence)}</span></button>`;

/** @param {StoredCard} card */
export function gmButtons(card) {
  // A deleted token counts too: Ctrl+Z can bring it back to receive its changes.
  const hasPendingChanges = Object.keys(card.missed).length > 0;
  return html`<footer class="ep-buttons">
    ${(card.waiting || hasPendingChanges) && button(card, "confirm", t(card.waiting ? "card.confirm" : "card.retry"))}
    ${!card.undone && card.action.type in DIALOGS && button(card, "amend", t("card.amend"))}
    ${!card.undone && button(card, "undo", t(hasRowsToUndo(card) ? "card.undo_all" : "card.undo"))}
  </footer>`;
}

/**
 * Does what a card's button asks.
 * @param {StoredCard} card
 * @param {DOMStringMap} pressed The button's data.
 */
export async function press(card, { press, slot = "", choice = "", part, index }) {
  if (press === "amend")
    return void DIALOGS[card.action.type].open({ action: card.action, actors: card.actors, card });
  if (press === "follow") {
    const owner = card.report.parts.find(({ key }) => key === part);
    const next = owner?.follow_ups?.[Number(index)];
    return next && followUp(card, owner, next);
  }
  if (press === "confirm" && !card.waiting && !Object.keys(card.missed).some(find))
    return warn(t("card.missed.gone"));
  const [on, control] = [{ card: card.id, revision: card.revision }, controlFor(card, slot)];
  if (press === "answer") await act({ type: "answer", ...on, slot, choice }, control);
  else if (press === "confirm") await act({ type: "confirm", ...on }, control);
  else if (press === "restore") await act({ type: "restore", ...on, part: part ?? "" }, control);
  else await act({ type: "undo", ...on, part: part ?? null }, control);
}
