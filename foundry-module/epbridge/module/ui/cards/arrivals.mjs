// Tells of each card as it is posted or revised, if this user may read it.

import { MOD } from "../../core/ids.mjs";
import { drawableCardOf } from "./card.mjs";

/** @import { StoredCard } from "../../documents/card-data.mjs" */

/**
 * The card of a message whose content this user may read.
 * @param {ChatMessage.Implementation} message
 */
export const readableCard = (message) =>
  message.visible && message.isContentVisible ? drawableCardOf(message) : null;

/** @param {(card: StoredCard, message: ChatMessage.Implementation) => void} listener */
export function onCardArrival(listener) {
  /** @param {ChatMessage.Implementation} message */
  const tell = (message) => {
    const card = readableCard(message);
    if (card) listener(card, message);
  };
  Hooks.on("createChatMessage", tell);
  Hooks.on("updateChatMessage", (message, changed) => {
    if (foundry.utils.getProperty(changed, `flags.${MOD}.card`)) tell(message);
  });
}
