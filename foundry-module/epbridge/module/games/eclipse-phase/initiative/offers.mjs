// How long a card's offers last: a point of Moxie on its rolls, and the actions that follow from it.

import { MAY_BE_QUICK, MOXIE_AFTER_ROLL, NO_ACTION } from "../../../../game-data/eclipse-phase.mjs";
import { Refusal, say } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { cardOf } from "../../../documents/card-data.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { conditionsOf } from "../models/conditions.mjs";
import { progressOf } from "./progress.mjs";

/** @import { During, Offers } from "../../../core/registry.mjs" */
/** @typedef {"moxie" | "second" | "suppression" | "lasting"} Life */

/** @param {string[]} actors */
const fightsOf = (actors) =>
  game.combats.filter(({ combatants }) => combatants.some(({ actor }) => actors.includes(actor?.uuid ?? "")));

/**
 * A fight that has not begun is at its action 0.
 * @param {Combat.Implementation} combat
 */
const underWay = (combat) => progressOf(combat).now?.under_way ?? [0];

/**
 * @param {Wire.Card} card One that is being made.
 * @returns {During | undefined}
 */
function duringOf({ actors, report }) {
  const begun = fightsOf([...actors, ...report.parts.map(({ who }) => who.uuid)]).filter(
    (combat) => !underWay(combat).includes(0),
  );
  const combat = begun.find(({ active }) => active) ?? begun.at(0);
  return combat && { combat: String(combat.id), action: Number(underWay(combat).at(-1)) };
}

/**
 * @param {During | undefined} during
 * @param {string} actor
 */
function hasFightMovedOn(during, actor) {
  // A card made outside a fight lasts until one begins.
  if (!during) return fightsOf([actor]).some((combat) => !underWay(combat).includes(0));
  const combat = game.combats.get(during.combat);
  return !combat || !underWay(combat).includes(during.action);
}

/** @param {import("../../../documents/card-data.mjs").StoredCard} card */
function summarize({ action, actors, during, follows, undone, waiting, report }) {
  const turnPasses = action.type === "ep.tick" && action.moment === "whole_turn";
  const offers = report.parts.flatMap(({ follow_ups = [] }) => follow_ups);
  return {
    type: action.type,
    lastingTypes: offers.filter(({ lasting }) => lasting).map((offer) => offer.action.type),
    actors,
    during,
    follows,
    undone,
    isAction: turnPasses || !NO_ACTION.includes(action.type),
    mayBeQuick: MAY_BE_QUICK.includes(action.type),
    isUnsettled: waiting || report.parts.some(({ awaited }) => awaited),
  };
}

/** @type {WeakMap<object, {flag: unknown, summary: ReturnType<typeof summarize> | null}>} */
const summaries = new WeakMap();

/**
 * Kept, since each offer on screen looks through the later cards at every change.
 * @param {ChatMessage.Implementation} message
 */
function summaryOf(message) {
  const flag = message.getFlag(MOD, "card");
  if (!summaries.has(message) || summaries.get(message)?.flag !== flag) {
    const card = cardOf(message);
    summaries.set(message, { flag, summary: card && summarize(card) });
  }
  return summaries.get(message)?.summary ?? null;
}

/**
 * @param {string} id
 * @param {(later: ReturnType<typeof summarize>) => boolean} test
 */
function hasLaterCard(id, test) {
  const messages = game.messages.contents;
  const next = messages.findLastIndex((message) => message.id === id) + 1;
  return messages.slice(next || messages.length).some((message) => {
    const later = summaryOf(message);
    return later !== null && !later.undone && test(later);
  });
}

/** @param {string} uuid */
function isSuppressing(uuid) {
  const actor = find(uuid)?.actor;
  return Boolean(actor && conditionsOf(actor).some(([, { kind }]) => kind === "suppressing"));
}

/**
 * Whether an offer's time has passed, taken or not.
 * @param {string} id The card that makes it.
 * @param {string} actor
 * @param {Life} life
 */
function isOver(id, actor, life) {
  const message = game.messages.get(id);
  const card = message && summaryOf(message);
  if (!card || life === "lasting") return false;
  // A result stays open to Moxie until its consequences are applied (EP-MOX-3 to 5).
  if (life === "moxie" && card.isUnsettled) return false;
  if (life === "suppression" ? !isSuppressing(actor) : hasFightMovedOn(card.during, actor)) return true;
  // With no fight to keep time, even a test is the shooter's next action.
  const testsCount = life === "second" && !card.during;
  return hasLaterCard(id, ({ actors, follows, isAction, mayBeQuick }) => {
    if (!actors.includes(actor)) return false;
    return follows === id ? life === "moxie" : isAction && (testsCount || !mayBeQuick);
  });
}

/**
 * A missile on a timer offers both its blast and a second shot, and taking one leaves the other.
 * @param {string} id The card that makes the offer.
 * @param {Life} life
 */
function isTaken(id, life) {
  const message = game.messages.get(id);
  const lasting = (message && summaryOf(message))?.lastingTypes ?? [];
  return hasLaterCard(
    id,
    ({ follows, type }) => follows === id && lasting.includes(type) === (life === "lasting"),
  );
}

/**
 * The GM may always spend someone's Moxie, as a ruling.
 * @param {string} id The card that makes the offer.
 * @param {string} actor
 * @param {Life} life
 */
function isOpen(id, actor, life) {
  if (life === "moxie") return game.user.isGM || !isOver(id, actor, life);
  return !isOver(id, actor, life) && !isTaken(id, life);
}

/**
 * @param {Wire.Card} card
 * @param {Wire.FollowUp} followUp
 * @returns {Life}
 */
function lifeOf({ action }, { lasting }) {
  if (lasting) return "lasting";
  return action.type === "ep.attack" && action.habit?.mode === "suppress" ? "suppression" : "second";
}

/**
 * @param {Wire.Card} card
 * @param {{choice: string}} offer
 */
const isMoxie = ({ action }, { choice }) =>
  action.type.startsWith("ep.") && MOXIE_AFTER_ROLL.includes(choice);

/**
 * A dialog, or a click on its way, can outlive the offer that it came from. The rules cannot see the tracker.
 * @param {Wire.Submit["intent"]} intent
 * @param {User.Implementation} user
 */
export function checkOffer(intent, user) {
  const id = intent?.type === "answer" ? intent.card : intent?.type === "act" && intent.follows;
  const message = !user.isGM && id && game.messages.get(id);
  const card = message && cardOf(message);
  if (!card) return;
  const isLate = card.report.parts.some(({ who, offers = [], follow_ups = [] }) =>
    intent.type === "answer"
      ? isMoxie(card, intent) &&
        offers.some(({ slot }) => slot === intent.slot) &&
        isOver(card.id, who.uuid, "moxie")
      : intent.type === "act" &&
        follow_ups.some(
          (each) => each.action.type === intent.action?.type && isOver(card.id, who.uuid, lifeOf(card, each)),
        ),
  );
  if (isLate) throw new Refusal(say("refusal.offer_over"));
}

/** @type {Offers} */
export const cardOffers = {
  duringOf,
  lifeOf,
  lifeOfAnswer: (card, offer) => (isMoxie(card, offer) ? "moxie" : null),
  isOpen,
  // The target of a reaction to a grenade is whoever reacts, which its dialog asks.
  keepsTargets: ({ lasting, action }) => !lasting || action.reaction === "none",
};
