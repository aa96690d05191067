// Works out what waits for this user, from the recent cards alone. It reads each card as this user may, so a
// prompt never tells more than its card.

import { actorOf } from "../../core/i18n.mjs";
import { hash } from "../../documents/snapshots.mjs";
import { readableCard } from "../cards/arrivals.mjs";
import { isStruck, mayAnswer } from "../cards/buttons.mjs";
import { soundCardOf } from "../cards/card.mjs";
import { stillOnOffer } from "../cards/follow-ups.mjs";

/** @import { StoredCard } from "../../documents/card-data.mjs" */
/** @import { Memory } from "./memory.mjs" */

/**
 * @typedef {object} Row One actor's part of a prompt.
 * @property {Wire.Part} part
 * @property {Wire.Offer[]} answers
 * @property {Wire.FollowUp[]} followUps
 * @property {User.Implementation[]} asked The players who can answer its question.
 *
 * @typedef {object} Prompt
 * @property {StoredCard} card
 * @property {"question" | "held" | "revised" | "offer"} kind The most pressing thing in it.
 * @property {boolean} isBlind Whether this user may see only its buttons.
 * @property {boolean} isHeld Whether its effects wait for this user, the GM.
 * @property {Row[]} rows Those that have buttons.
 * @property {Wire.Part[]} revised The rows that have changed unseen.
 */

/** A prompt lapses after a day, or once this many messages have followed its card. */
const MOST_MESSAGES = 100;
const LIFE_MS = 24 * 60 * 60 * 1000;

/** @returns {{message: ChatMessage.Implementation, card: StoredCard, isBlind: boolean}[]} Oldest first. */
export function recentCards() {
  const messages = game.messages.contents.filter(({ timestamp }) => Date.now() - Number(timestamp) < LIFE_MS);
  return messages
    .sort((a, b) => Number(a.timestamp) - Number(b.timestamp))
    .slice(-MOST_MESSAGES)
    .flatMap((message) => {
      const readable = readableCard(message);
      const card = readable ?? (message.isAuthor ? soundCardOf(message) : null);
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
 * @param {StoredCard} card
 */
const ownParts = ({ author, report }) =>
  report.parts.filter(
    ({ who }) => author === game.user.id || (game.user.isGM ? who.npc : actorOf(who)?.isOwner),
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
 * A hash of a prompt's buttons. A dismissed prompt comes back if they change.
 * @param {Prompt} prompt
 */
export const buttonsOf = ({ isHeld, rows }) =>
  hash([isHeld, rows.map(({ part, answers, followUps }) => [part.key, answers, followUps.length])]);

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
 * @param {boolean} isCurrent Whether its optional offers are still worth a prompt.
 * @returns {Row}
 */
function rowOf({ message, card, isBlind }, part, isCurrent) {
  const row = { part, answers: [], followUps: [], asked: [] };
  const mayPress = isBlind ? !isStruck(card, part) && actorOf(part.who)?.isOwner : mayAnswer(card, part);
  if (!mayPress || !(part.offers?.length || part.follow_ups?.length)) return row;
  const players = playersOf(message, part.who);
  if (part.awaited && !isBlind) return { ...row, answers: part.offers ?? [], asked: players };
  if (game.user.isGM && !isPlayedByGm(card, part.who, players)) return row;
  if (!isCurrent && !part.follow_ups?.some(({ lasting }) => lasting)) return row;
  const { answers, followUps } = stillOnOffer(card, part);
  return {
    ...row,
    answers: isCurrent && !isBlind ? answers : [],
    followUps: followUps.filter(({ lasting, blind }) => (isCurrent || lasting) && (blind || !isBlind)),
  };
}

/**
 * Who a row is about, for telling each one's latest card. The GM's NPCs count as one.
 * @param {Wire.Part} part
 */
const rollerOf = ({ who }) => (who.npc ? "npc" : who.uuid);

/**
 * @param {ReturnType<typeof recentCards>} cards
 * @param {Record<string, Memory>} memories
 * @returns {Prompt[]} Oldest first.
 */
export function promptsOf(cards, memories) {
  const latest = new Map(
    cards.flatMap(({ card }) =>
      card.report.parts.map((part) => /** @type {const} */ ([rollerOf(part), card])),
    ),
  );
  return cards.flatMap((recent) => {
    const { card, isBlind } = recent;
    const memory = memories[card.id];
    // In a fight, the tracker ends an offer. Outside one nothing may, so only the latest is prompted.
    const rows = card.report.parts
      .map((part) => rowOf(recent, part, Boolean(card.during) || latest.get(rollerOf(part)) === card))
      .filter(({ answers, followUps }) => answers.length + followUps.length > 0);
    const isRefused = Object.values(card.missed).includes("refused");
    const isHeld = game.user.isGM && (isRefused || (card.waiting && !card.undone));
    const isRevised =
      !isBlind && memory.revision !== card.revision && memory.results !== asSeen(card).results;
    const revised = isRevised ? ownParts(card) : [];
    const kinds = {
      question: rows.some(({ part }) => part.awaited),
      held: isHeld,
      revised: revised.length > 0,
      offer: rows.length > 0,
    };
    const kind = /** @type {Prompt["kind"] | undefined} */ (Object.entries(kinds).find(([, is]) => is)?.[0]);
    const prompt = kind && { card, kind, isBlind, isHeld, rows, revised };
    return prompt && (kinds.revised || memory.dismissed !== buttonsOf(prompt)) ? prompt : [];
  });
}
