// With another tab of the sidebar open, Foundry floats a new card for a moment, but not a revised one. This
// floats those too, unless nothing has changed that this user may see.

import { onCardArrival } from "../cards/arrivals.mjs";
import { recentCards, resultsOf } from "./waiting.mjs";

/**
 * The declarations for 13 leave out all of the chat log's methods, hence the cast.
 * @param {ChatMessage.Implementation} message
 */
export const float = (message) => /** @type {any} */ (ui.chat).notify(message, { newMessage: true });

export function floatRevisedCards() {
  const shown = new WeakMap(
    recentCards().map(({ message, card }) => [message, resultsOf(card, card.report.parts)]),
  );
  onCardArrival((card, message) => {
    const [before, now] = [shown.get(message), resultsOf(card, card.report.parts)];
    shown.set(message, now);
    // One that is still floating is redrawn where it is.
    const isFloating = document.querySelector(`#chat-notifications [data-message-id="${card.id}"]`);
    if (before && before !== now && !isFloating) float(message);
  });
}
