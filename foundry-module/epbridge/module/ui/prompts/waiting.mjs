// Works out what waits for this user, from the recent cards alone. It reads each card as this user may, so a
// prompt never tells more than its card.

import { hash } from "../../core/hash.mjs";
import { actorOf } from "../../core/i18n.mjs";
import { gameOfAction } from "../../core/registry.mjs";
import { readableCard } from "../cards/arrivals.mjs";
import { isStruck, mayAnswer } from "../cards/buttons.mjs";
import { drawableCardOf } from "../cards/card.mjs";
import { stillOnOffer } from "../cards/follow-ups.mjs";

/** @import { StoredCard } from "../../documents/card-data.mjs" */
/** @import { Memory } from "./memory.mjs" */

/**
 * @typedef {object} Row One actor's part of a prompt.
 * @property {Wire.Part} part
 * @property {Wire.Offer[]} answers
 * @property {Wire.FollowUp[]} followUps
 * @property {"question" | "awaiting" | "offer"} kind A question is `awaiting` for the GM while its player is here.
 * @property {User.Implementation[]} asked The players who can answer its question.
 *
 * @typedef {object} Prompt
 * @property {StoredCard} card
 * @property {"question" | "held" | "awaiting" | "revised" | "offer"} kind The most pressing thing in it.
 * @property {boolean} isBlind Whether this user may see only its buttons.
 * @property {boolean} isHeld Whether its effects wait for this user, the GM.
 * @property {Row[]} rows Those that have buttons.
 * @property {Wire.Part[]} revised The rows that have changed unseen.
 */

/** Any prompt lapses once this many messages have followed its card. */
const MOST_MESSAGES = 100;
/** Outside a fight, an offer is prompted for a day. Anything else waits for next week's game. */
const LIFE_MS = 24 * 60 * 60 * 1000;
/** Of the prompts that only show a new result, the older ones lapse. */
const MOST_REVISED = 3;

/** @returns {{message: ChatMessage.Implementation, card: StoredCard, isBlind: boolean}[]} Oldest first. */
export function recentCards() {
  const messages = game.messages.contents
    .sort((a, b) => Number(a.timestamp) - Number(b.timestamp))
    .slice(-MOST_MESSAGES);
  return messages.flatMap((message) => {
    const readable = readableCard(message);
    const card = readable ?? (message.isAuthor ? drawableCardOf(message) : null);
    const isUsable = card && (readable || card.mode === "blind");
    return isUsable ? { message, card, isBlind: !readable } : [];
  });
}

/**
 * The players who own an actor, and can read a card.
 * @param {ChatMessage.Implementation} message
 * @param {Wire.Who} who
 */
function playersOf({ blind, whisper }, who) {
  const actor = actorOf(who);
  const reads = (/** @type {string} */ id) => !blind && (whisper.length === 0 || whisper.includes(id));
  return game.users.filter(
    (user) => !user.isGM && reads(user.id) && !!actor?.testUserPermission(user, "OWNER"),
  );
}

/**
 * The rows whose results are this user's business: all of a card that they made, or else their own actors'.
 * The NPCs are the active GM's.
 * @param {StoredCard} card
 */
const ownParts = ({ author, report }) =>
  report.parts.filter(
    ({ who }) =>
      author === game.user.id || (game.user.isGM ? who.npc && game.user.isActiveGM : actorOf(who)?.isOwner),
  );

/**
 * A hash of what some of a card's rows say.
 * @param {StoredCard} card
 * @param {Wire.Part[]} parts
 */
export const resultsOf = (card, parts) =>
  hash(
    parts.map((part) => [
      isStruck(card, part),
      card.waiting,
      part.verdict,
      part.roll,
      part.tally,
      part.facts,
    ]),
  );

/**
 * How a card stands for this user, to be compared after a revision.
 * @param {StoredCard} card
 * @returns {Memory}
 */
export const asSeen = (card) => ({ revision: card.revision, results: resultsOf(card, ownParts(card)) });

/**
 * A name for each of a prompt's buttons. A dismissed prompt comes back only for a new one.
 * @param {Prompt} prompt
 */
export const buttonsOf = ({ isHeld, rows }) => [
  ...(isHeld ? ["held"] : []),
  ...rows.flatMap(({ part, answers, followUps }) =>
    [...answers, ...followUps].map(({ label }) => `${part.key} ${hash(label)}`),
  ),
];

/**
 * Whether the GM plays a row's actor: an NPC, or an absent player's character on a card that the GM made.
 * @param {StoredCard} card
 * @param {Wire.Who} who
 * @param {User.Implementation[]} players
 */
const isPlayedByGm = (card, who, players) =>
  who.npc || (card.author === game.user.id && players.length > 0 && !players.some(({ active }) => active));

/**
 * @param {ReturnType<typeof recentCards>[number]} recent
 * @param {Wire.Part} part
 * @param {boolean} isLatest Whether its actor has rolled nothing since.
 * @returns {Row}
 */
function rowOf({ message, card, isBlind }, part, isLatest) {
  /** @type {Row} */
  const row = { part, kind: "offer", answers: [], followUps: [], asked: [] };
  const actor = (part.offers?.length || part.follow_ups?.length) && actorOf(part.who);
  if (!actor || !(isBlind ? actor.isOwner && !isStruck(card, part) : mayAnswer(card, part))) return row;
  const asked = playersOf(message, part.who);
  if (part.awaited && !isBlind && !gameOfAction(card.action)?.offers?.isOptional(card, part)) {
    const kind = game.user.isGM && asked.some(({ active }) => active) ? "awaiting" : "question";
    return { ...row, kind, answers: part.offers ?? [], asked };
  }
  // In a fight, the tracker ends most offers. Any other is prompted only until its actor's next roll.
  const isCurrent =
    (isLatest || (Boolean(card.during) && !part.awaited)) &&
    (!game.user.isGM || isPlayedByGm(card, part.who, asked));
  if (!isCurrent && !part.follow_ups?.some(({ lasting }) => lasting)) return row;
  const { answers, followUps } = stillOnOffer(card, part);
  return {
    ...row,
    answers: isCurrent && !isBlind ? answers : [],
    followUps: followUps.filter(({ lasting, blind }) => (isCurrent || lasting) && (blind || !isBlind)),
  };
}

/**
 * Who a row is about, for telling each one's latest roll. The GM's NPCs count as one.
 * @param {Wire.Part} part
 */
const rollerOf = ({ who }) => (who.npc ? "npc" : who.uuid);

/** @param {Wire.Part} part */
const isRoll = ({ roll, tally, offers = [], follow_ups = [] }) =>
  typeof (roll ?? tally) === "number" || offers.length + follow_ups.length > 0;

/**
 * @param {ReturnType<typeof recentCards>[number]} recent
 * @param {Memory} memory
 * @param {Map<string, StoredCard>} latest Each roller's last card.
 * @returns {Prompt | undefined}
 */
function promptOf(recent, memory, latest) {
  const { message, card, isBlind } = recent;
  const isToday = Date.now() - Number(message.timestamp) < LIFE_MS;
  const rows = card.report.parts
    .map((part) => rowOf(recent, part, isToday && latest.get(rollerOf(part)) === card))
    .filter(({ answers, followUps }) => answers.length + followUps.length > 0);
  const isRefused = Object.values(card.missed).includes("refused");
  const isHeld = game.user.isGM && (isRefused || (card.waiting && !card.undone));
  const isRevised = !isBlind && memory.revision !== card.revision && memory.results !== asSeen(card).results;
  const revised = isRevised ? ownParts(card) : [];
  const kinds = [...rows.map(({ kind }) => kind), isHeld && "held", revised.length > 0 && "revised"];
  const kind = /** @type {const} */ (["question", "held", "awaiting", "revised", "offer"]).find((each) =>
    kinds.includes(each),
  );
  const prompt = kind && { card, kind, isBlind, isHeld, rows, revised };
  const isNew = (/** @type {string} */ button) => !memory.dismissed?.includes(button);
  return prompt && (revised.length > 0 || buttonsOf(prompt).some(isNew)) ? prompt : undefined;
}

/**
 * @param {ReturnType<typeof recentCards>} cards
 * @param {Record<string, Memory>} memories
 * @returns {Prompt[]} Oldest first.
 */
export function promptsOf(cards, memories) {
  const latest = new Map(
    cards.flatMap(({ card }) =>
      card.report.parts.filter(isRoll).map((part) => /** @type {const} */ ([rollerOf(part), card])),
    ),
  );
  const prompts = cards.flatMap((recent) => promptOf(recent, memories[recent.card.id], latest) ?? []);
  const lapsed = prompts
    .filter(({ kind, rows }) => kind === "revised" && rows.length === 0)
    .slice(0, -MOST_REVISED);
  return prompts.filter((prompt) => !lapsed.includes(prompt));
}
