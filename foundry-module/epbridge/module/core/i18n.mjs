import { lookUp } from "./lookup.mjs";
import { isSeen } from "./visibility.mjs";

/** @typedef {Record<string, number | string | Wire.Who | Wire.Phrase>} Slots */

/**
 * @param {string} key
 * @param {Slots} [slots]
 * @returns {Wire.Phrase}
 */
export const say = (key, slots = {}) => ({ type: "phrase", key, slots });

/** A request that cannot be met. Its phrase names the cause and the way out. */
export class Refusal extends Error {
  /**
   * @param {Wire.Phrase} phrase
   * @param {Wire.FollowUp[]} [remedies] Actions that would clear the way.
   */
  constructor(phrase, remedies = []) {
    super(phrase.key);
    this.phrase = phrase;
    this.remedies = remedies;
  }
}

/** @param {number} number */
export const figure = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number < 0 ? figure(number) : `+${number}`);

/**
 * Without capitals or accents, for comparing what people type.
 * @param {string} text
 */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();

/**
 * @param {Wire.Who} who
 * @returns {Actor.Implementation | null}
 */
export const actorOf = (who) => lookUp(who.uuid);

/**
 * What a row or a list calls an actor, for this user.
 * @param {Wire.Who} who
 */
export const nameOf = (who) => (isSeen(who) ? who.name : t("attack.someone"));

/** The slots that may hold a number such as "12.2". In any other, that would be a name or a version. */
const DISTANCES = ["metres", "limit"];

/**
 * @param {string} name
 * @param {Slots[string] | undefined} slot
 * @returns {string}
 */
function fill(name, slot) {
  if (typeof slot === "string" && DISTANCES.includes(name) && game.i18n.lang === "fr")
    return slot.replace(".", ",");
  if (typeof slot === "number") return figure(slot);
  if (typeof slot !== "object") return slot ?? "";
  if (slot.type === "phrase") return tell(slot);
  return isSeen(slot) ? slot.name : t("card.someone");
}

const SLOT = /((?<!\p{Letter})[Dd]e )?\{(\w+)\}/gu;

/**
 * French writes "d’Ariane". H and Y go either way, so they are left alone.
 * @param {string} of
 * @param {string} text
 */
const elided = (of, text) => (of && /^[aeiouæœ]/.test(folded(text)) ? `${of[0]}’` : of) + text;

/**
 * A phrase as plain text in this user's language.
 * @param {Wire.Phrase} phrase
 * @returns {string}
 */
export function tell({ key, slots = {} }) {
  const counted = typeof slots.count === "number";
  const one = slots.count === 1 || (slots.count === 0 && game.i18n.lang === "fr");
  const form = counted ? (one ? ".one" : ".other") : "";
  return game.i18n
    .localize(`EPBRIDGE.${key}${form}`)
    .replace(SLOT, (_, of = "", name) => elided(of, fill(name, slots[name])));
}

/**
 * @param {string} key
 * @param {Slots} [slots]
 */
export const t = (key, slots) => tell(say(key, slots));
