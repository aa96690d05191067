// The key that undoes the last card: the one that was last posted, answered, applied or amended.

import { nameOf, t, tell } from "../../core/i18n.mjs";
import { inform, warn } from "../../core/notify.mjs";
import { act } from "../../net/requests.mjs";
import { onCardArrival, readableCard } from "../cards/arrivals.mjs";

const MOST_NAMES = 4;

/** @type {WeakMap<object, number>} The order in which messages last changed, since this tab opened. */
const changes = new WeakMap();

export function watchLastCard() {
  let count = 0;
  onCardArrival((_card, message) => changes.set(message, ++count));
}

export async function undoLastCard() {
  const order = (/** @type {object} */ message) => changes.get(message) ?? 0;
  const last = game.messages.contents
    .sort((a, b) => order(a) - order(b) || Number(a.timestamp) - Number(b.timestamp))
    .findLast((message) => readableCard(message)?.undone === false);
  const card = last && readableCard(last);
  if (!card) return warn(t("keys.nothing_to_undo"));
  const { title, parts } = card.report;
  const names = parts.slice(0, MOST_NAMES).map(({ who }) => nameOf(who));
  if (await act({ type: "undo", card: card.id, revision: card.revision, part: null }, "undo last"))
    inform(t("keys.undone", { title: tell(title), names: names.join(", ") }));
}
