// Stores a card in a chat message's flags, and reads it back.

import { MOD } from "../core/ids.mjs";
import { forThisUser } from "../core/visibility.mjs";
import { upgradedCard } from "./versions.mjs";

/**
 * @typedef {Wire.Card & {outcome: string, missed: Record<string, "gone" | "refused">, thrown: string[],
 *   during?: import("../core/registry.mjs").During}} StoredCard
 * `missed` names the actors that the last revision could not change; `thrown`, the dice already in `rolls`.
 */

/**
 * The flags that hold a card. It is stored as JSON text, because Foundry would merge an object with the last
 * revision and split its keys at dots.
 * @param {StoredCard} card
 */
export const cardFlags = (card) => ({ [MOD]: { card: JSON.stringify(card) } });

/** @type {WeakMap<object, {text: unknown, card: any}>} */
const parsed = new WeakMap();

/**
 * The whole card, read once for each revision. Its callers share it, and must not change it.
 * @param {ChatMessage.Implementation} message
 */
function wholeCardOf(message) {
  const text = message.getFlag(MOD, "card") ?? "null";
  if (parsed.get(message)?.text !== text) parsed.set(message, { text, card: upgradedCard(JSON.parse(text)) });
  return parsed.get(message)?.card;
}

/**
 * The card with only the report that this user may read. It is for display: a message's author can edit its
 * flags, so the journal is the authority.
 * @param {ChatMessage.Implementation} message
 * @returns {StoredCard | null}
 */
export function cardOf(message) {
  try {
    const card = wholeCardOf(message);
    return card?.id === message.id ? forThisUser(card) : null;
  } catch {
    return null;
  }
}
