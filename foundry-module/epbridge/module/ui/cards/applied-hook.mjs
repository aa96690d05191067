// Tells other modules of each card that is posted or revised, with no more than this user may read of it.

import { actorOf, nameOf, tell } from "../../core/i18n.mjs";
import { MOD } from "../../core/ids.mjs";
import { isSeen } from "../../core/visibility.mjs";
import { onCardArrival } from "./arrivals.mjs";
import { isStruck } from "./buttons.mjs";

/** @param {import("../../documents/card-data.mjs").StoredCard} card */
const resultOf = (card) => ({
  type: card.action.type,
  title: tell(card.report.title),
  revision: card.revision,
  waiting: card.waiting,
  undone: card.undone,
  rows: card.report.parts.map((part) => ({
    actor: isSeen(part.who) ? actorOf(part.who) : null,
    name: nameOf(part.who),
    roll: part.roll ?? part.tally ?? null,
    verdict: tell(part.verdict),
    tone: part.tone ?? "plain",
    awaited: Boolean(part.awaited),
    undone: isStruck(card, part),
  })),
});

export function callAppliedHook() {
  onCardArrival((card, message) => Hooks.callAll(`${MOD}.applyAction`, resultOf(card), message));
}
