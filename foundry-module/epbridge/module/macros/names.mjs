// Matches a name that someone has typed against those that it could mean, and finds the nearest to a slip.

import { Refusal, folded, say } from "../core/i18n.mjs";
import { truncateName } from "../documents/snapshots.mjs";

/**
 * @typedef {object} Candidate
 * @property {string} key
 * @property {string[]} names In this user's language. The first is the one shown.
 * @property {string[]} [foreign] In any language, since a link's reader may not share its author's.
 */

/**
 * Text without capitals, accents or punctuation, for comparing names.
 * @param {string} text
 */
export const plain = (text) =>
  folded(text)
    .replace(/[^\p{Letter}\p{Number}]+/gu, " ")
    .trim();

/** @param {Candidate} candidate */
export const allNames = ({ names, foreign = [] }) => [...names, ...foreign];

/**
 * The candidate that has this whole name. One in the user's own language comes first.
 * @param {string} typed
 * @param {Candidate[]} candidates
 */
export function named(typed, candidates) {
  const isIn = (/** @type {string[]} */ names) => names.map(plain).includes(plain(typed));
  return (
    candidates.find(({ key, names }) => key === typed || isIn(names)) ??
    candidates.find(({ foreign = [] }) => isIn(foreign))
  );
}

/**
 * The key of the candidate that was meant, if there is one. A whole name wins; failing that, the start of a word
 * will do if it fits only one.
 * @param {string} typed
 * @param {Candidate[]} candidates
 * @throws {Refusal} If it could mean several.
 */
export function meant(typed, candidates) {
  const [wanted, exact] = [plain(typed), named(typed, candidates)];
  if (exact || !wanted) return exact?.key;
  const starts = (/** @type {string} */ name) => ` ${plain(name)}`.includes(` ${wanted}`);
  const own = candidates.filter(({ names }) => names.some(starts));
  const close = own.length > 0 ? own : candidates.filter(({ foreign = [] }) => foreign.some(starts));
  if (close.length <= 1) return close.at(0)?.key;
  const names = truncateName(close.map((each) => each.names[0]).join(", "));
  throw new Refusal(say("refusal.ambiguous", { typed: truncateName(typed), names }));
}

/**
 * How many letters must be added, dropped, changed or swapped with the next, to turn one text into the other.
 * @param {string} one
 * @param {string} other
 */
function slipsBetween(one, other) {
  const rows = [Array.from({ length: other.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= one.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= other.length; j++) {
      const changed = rows[i - 1][j - 1] + Number(one[i - 1] !== other[j - 1]);
      const isSwap = i > 1 && j > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      row[j] = Math.min(
        rows[i - 1][j] + 1,
        row[j - 1] + 1,
        changed,
        isSwap ? rows[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return rows[one.length][other.length];
}

/**
 * The word that is nearest to what was typed, if it is wrong in at most one letter of three.
 * @param {string} typed
 * @param {string[]} words
 */
export function nearest(typed, words) {
  const wanted = plain(truncateName(typed));
  const scored = words.map((word) => ({ word, slips: slipsBetween(wanted, plain(word)) }));
  const [best] = scored.sort((one, other) => one.slips - other.slips);
  return best?.slips <= wanted.length / 3 ? best.word : undefined;
}

/**
 * The refusal of a name that fits nothing.
 * @param {string} key The sentence that says so.
 * @param {string} typed
 * @param {string | undefined} word What was probably meant.
 */
export function unknown(key, typed, word) {
  const mistake = say(key, { typed: truncateName(typed) });
  return new Refusal(word ? say("command.did_you_mean", { mistake, word }) : mistake);
}
