// Tells whether a button on a card is still open, by applying the tables of `eclipse_phase/offers.py` to the
// tracker and the chat log.

import {
  ANSWER_LIFETIMES,
  FOLLOW_UP_LIFETIMES,
  LIFETIMES,
  MAY_BE_QUICK,
  NO_ACTION,
  TURN_PASSES,
  WITHOUT_TARGETS,
} from "../../../../game-data/eclipse-phase.mjs";
import { Refusal, say } from "../../../core/i18n.mjs";
import { fits, fitsAny } from "../../../core/patterns.mjs";
import { cardOf, oncePerRevision } from "../../../documents/card-data.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { conditionsOf } from "../models/conditions.mjs";
import { progressOf } from "./progress.mjs";

/** @import { During, Offers } from "../../../core/registry.mjs" */
/** @typedef {keyof typeof LIFETIMES} Life */

/** @param {string[]} actors */
const fightsOf = (actors) =>
  game.combats.filter(({ combatants }) => combatants.some(({ actor }) => actors.includes(actor?.uuid ?? "")));

/**
 * The numbers of the actions in progress: the current one, and any that it has interrupted. A fight that has
 * not begun is at action 0.
 * @param {Combat.Implementation} combat
 */
const underWay = (combat) => progressOf(combat).now?.under_way ?? [0];

/**
 * The fight and the action that a new card belongs to, if its actors are in a fight that has begun.
 * @param {Wire.Card} card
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

/**
 * What is needed of a card to tell whether its offers, or those of earlier cards, are over.
 * @param {import("../../../documents/card-data.mjs").StoredCard} card
 */
function summarize({ action, actors, during, follows, undone, waiting, report }) {
  const offers = report.parts.flatMap(({ follow_ups = [] }) => follow_ups);
  return {
    type: action.type,
    lastingTypes: offers.filter(({ lasting }) => lasting).map((offer) => offer.action.type),
    actors,
    during,
    follows,
    undone,
    isAction: fitsAny(action, TURN_PASSES) || !NO_ACTION.includes(action.type),
    mayBeQuick: MAY_BE_QUICK.includes(action.type),
    isUnsettled: waiting || report.parts.some(({ awaited }) => awaited),
  };
}

/** Cached, since each offer on screen looks through the later cards at every change. */
const summaryOf = oncePerRevision((message) => {
  const card = cardOf(message);
  return card && summarize(card);
});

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

/**
 * @param {string} uuid
 * @param {string} condition
 */
function hasCondition(uuid, condition) {
  const actor = find(uuid)?.actor;
  return Boolean(actor && conditionsOf(actor).some(([, { kind }]) => kind === condition));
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
  const lifetime = LIFETIMES[life];
  if (!card || (lifetime.open_while_unsettled && card.isUnsettled)) return false;
  if (lifetime.ends_without && !hasCondition(actor, lifetime.ends_without)) return true;
  if (lifetime.ends_with_tracker && hasFightMovedOn(card.during, actor)) return true;
  return hasLaterCard(id, ({ actors, follows, isAction, mayBeQuick }) => {
    if (!actors.includes(actor)) return false;
    if (follows === id) return lifetime.ends_with_follow_up;
    return mayBeQuick
      ? lifetime.ends_with_quick_action && !card.during
      : lifetime.ends_with_action && isAction;
  });
}

/**
 * Whether a later card came from this offer. A card's lasting follow-ups count apart from its others: a
 * missile on a timer offers both its blast and a second shot, and taking one leaves the other.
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
 * @param {string} id The card that makes the offer.
 * @param {string} actor
 * @param {Life} life
 * @param {boolean} asGm
 */
function isOpen(id, actor, life, asGm) {
  if (LIFETIMES[life].open_to_gm && asGm) return true;
  // An answer changes its own card, which then no longer offers it.
  const isAnswer = Object.values(ANSWER_LIFETIMES).includes(life);
  return !isOver(id, actor, life) && (isAnswer || !isTaken(id, life));
}

/**
 * @param {Wire.Card} card
 * @param {Wire.FollowUp} followUp
 */
function lifeOf({ action }, followUp) {
  const rule = FOLLOW_UP_LIFETIMES.find(
    (each) => fits(followUp, each.follow_up) && fits(action, each.action),
  );
  return /** @type {Life} */ (rule?.lifetime);
}

/**
 * @param {Wire.Card} card
 * @param {{choice: string}} answer
 */
function lifeOfAnswer({ action }, { choice }) {
  const life = Object.entries(ANSWER_LIFETIMES).find(([each]) => each === choice)?.[1];
  return life && action.type.startsWith("ep.") ? /** @type {Life} */ (life) : null;
}

/**
 * Refuses a player's request if it takes an offer that is over, as it may from a dialog that was left open.
 * The relay checks this because the bridge sees neither the tracker nor the chat log.
 * @param {Wire.Submit["intent"]} intent
 * @param {User.Implementation} user
 */
export function checkOffer(intent, user) {
  const id = intent?.type === "answer" ? intent.card : intent?.type === "act" && intent.follows;
  const message = !user.isGM && id && game.messages.get(id);
  const card = message && cardOf(message);
  if (!card) return;
  const answerLife = intent.type === "answer" && lifeOfAnswer(card, intent);
  const isLate = card.report.parts.some(({ who, offers = [], follow_ups = [] }) =>
    intent.type === "answer"
      ? answerLife && offers.some(({ slot }) => slot === intent.slot) && isOver(card.id, who.uuid, answerLife)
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
  lifeOfAnswer,
  isOpen,
  // A looter need not take everything.
  isOptional: ({ action, actors }, { who }) => action.type === "ep.take" && actors.includes(who.uuid),
  keepsTargets: ({ action }) => !fitsAny(action, WITHOUT_TARGETS),
};
