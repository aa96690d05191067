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

/**
 * Makes a reading of a message that is worked out again only when its card has changed.
 * @template Result
 * @param {(message: ChatMessage.Implementation) => Result} read
 * @returns {(message: ChatMessage.Implementation) => Result}
 */
export function oncePerRevision(read) {
  /** @type {WeakMap<object, {flag: unknown, result: Result}>} */
  const readings = new WeakMap();
  return (message) => {
    const [flag, last] = [message.getFlag(MOD, "card"), readings.get(message)];
    if (last && last.flag === flag) return last.result;
    const result = read(message);
    readings.set(message, { flag, result });
    return result;
  };
}

/** The whole card. Its callers share it, and must not change it. */
const wholeCardOf = oncePerRevision((message) =>
  upgradedCard(JSON.parse(message.getFlag(MOD, "card") ?? "null")),
);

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
