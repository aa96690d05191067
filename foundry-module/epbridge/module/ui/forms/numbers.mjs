// The one reader of the numbers that people type, in a box, a token's bar or a chat command.

import { Refusal, say, t } from "../../core/i18n.mjs";

/**
 * @typedef {object} Bounds
 * @property {number} [min]
 * @property {number} [max]
 * @property {number | "any"} [step] "any" allows fractions.
 */

export const NUMBER_BOX = "input[data-number]";
export const AMOUNT_BOX = "input[data-amount]";

/** How much of a wrong text its message repeats. */
const QUOTED = 40;

/** `=`, a sign, the whole part with or without spaces between its thousands, and the decimals. */
const NUMBER = /^(=?) ?([+-]?) ?(\d{1,3}(?: \d{3})+|\d*)(?:[.,](\d*))?$/;

/** 1,500 is fifteen hundred in English and one and a half in French; 1.500 has the same two readings. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/**
 * Text with its full-width digits, its dashes and its runs of spaces replaced by plain ones.
 * @param {string} text
 */
export const normalized = (text) =>
  text
    .replace(/[\uff00-\uffef]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–—‐]/g, "-")
    .replace(/[\s\u200b]+/g, " ")
    .trim();

/**
 * A number as text that this reader will not find ambiguous: 1.125 becomes "1.1250".
 * @param {number} number
 */
const unambiguous = (number) => `${number}${AMBIGUOUS.test(String(Math.abs(number))) ? "0" : ""}`;

/**
 * A number as a box shows it, with the decimal mark of this user's language.
 * @param {number | string} number
 */
export function written(number) {
  const text = typeof number === "number" ? unambiguous(number) : number;
  return game.i18n.lang === "fr" ? text.replace(".", ",") : text;
}

/**
 * A number as it is typed in a bar: `+5` or `-4` for a change, and `20` or `=-4` for a value.
 * @param {number} value
 * @param {boolean} isChange
 */
export const asTyped = (value, isChange) =>
  `${isChange ? (value < 0 ? "" : "+") : value < 0 ? "=" : ""}${value}`;

/**
 * Read a number without checking its range.
 * @param {string} text
 * @param {string} field Its name on screen.
 * @param {Pick<Bounds, "step">} [bounds]
 * @returns {{value: number, signed: boolean}} `signed` for `+5` and `-4`, but not for `5` or `=-4`.
 * @throws {Refusal}
 */
export function parseNumber(text, field, { step = 1 } = {}) {
  const typed = normalized(text);
  const slots = { field, text: text.trim().slice(0, QUOTED) };
  const [, equals, sign, whole = "", decimals = ""] = NUMBER.exec(typed) ?? [];
  if (!whole && !decimals) throw new Refusal(say(typed ? "number.unreadable" : "number.missing", slots));
  const size = Number(`${whole.replaceAll(" ", "")}.${decimals}`);
  if (AMBIGUOUS.test(`${whole}.${decimals}`)) {
    const readings = { large: whole + decimals, small: written(size) };
    const isAllowed = step === "any" || Number.isInteger(size);
    throw new Refusal(say(isAllowed ? "number.ambiguous" : "number.thousands", { ...slots, ...readings }));
  }
  if (step !== "any" && !Number.isInteger(size)) throw new Refusal(say("number.fraction", slots));
  return { value: sign === "-" ? 0 - size : size, signed: Boolean(sign) && !equals };
}

/**
 * Read a number, and check that it is within its bounds.
 * @param {string} text
 * @param {string} field Its name on screen.
 * @param {Bounds & {from?: number}} [bounds] With `from`, a sign makes it a change of that value. As in a
 *   token's bar, taking away more than there is leaves the least that is allowed.
 * @returns {number}
 * @throws {Refusal}
 */
export function readNumber(text, field, { min = -Infinity, max, step, from } = {}) {
  const { value, signed } = parseNumber(text, field, { step });
  const isChange = signed && from !== undefined;
  return withinBounds(isChange ? Math.max(min, from + value) : value, field, { min, max });
}

/**
 * @param {number} number
 * @param {string} field
 * @param {Bounds} bounds
 * @throws {Refusal}
 */
export function withinBounds(number, field, { min = -Infinity, max = Infinity }) {
  const shown = (/** @type {number} */ bound) => written(bound).replace("-", "−");
  if (number < min) throw new Refusal(say("number.too_low", { field, least: shown(min) }));
  if (number > max) throw new Refusal(say("number.too_high", { field, most: shown(max) }));
  return number;
}

/**
 * An amount, such as `15` or `2d10+5`. Its plain numbers are read here, and its dice by the bridge.
 * @param {string} text
 * @param {string} field
 * @returns {string}
 * @throws {Refusal}
 */
export function readAmount(text, field) {
  const typed = normalized(text);
  if (!typed || NUMBER.test(typed)) {
    const number = readNumber(text, field);
    if (number >= 0) return String(number);
    throw new Refusal(say("number.in_field", { field, mistake: say("refusal.negative_damage") }));
  }
  if (!/\d/.test(typed)) throw new Refusal(say("number.no_dice", { field, text: typed.slice(0, QUOTED) }));
  return typed.replace(/(?<=^|[+-]) ?\d[\d .,]*(?=$|[+-])/g, (term) =>
    term.replace(/\S(.*\S)?/, (number) => String(readNumber(number, field))),
  );
}

/**
 * What a box is called on screen.
 * @param {HTMLInputElement} box
 */
export const labelOfBox = (box) =>
  box.getAttribute("aria-label") ??
  box.closest("label")?.querySelector("span")?.textContent?.trim() ??
  t("number.unnamed");

/**
 * Read a `numberBox` or a `counterBox`, which carries its own name and bounds.
 * @param {HTMLInputElement} box
 * @returns {number | null} Null if it is empty, and not `required`.
 * @throws {Refusal}
 */
export function readBox(box) {
  if (!box.value.trim() && !box.required) return null;
  const [min, max, from] = ["aria-valuemin", "aria-valuemax", "data-from"].map((name) =>
    box.getAttribute(name) ? Number(box.getAttribute(name)) : undefined,
  );
  return readNumber(box.value, labelOfBox(box), {
    min,
    max,
    from,
    step: box.dataset.number === "any" ? "any" : 1,
  });
}

/**
 * Read a box of either kind as text that an action can take, or that `Number` can. Empty, it is "".
 * @param {HTMLInputElement} box
 * @throws {Refusal}
 */
export function readBoxAsText(box) {
  if (!box.value.trim() && !box.required) return "";
  return box.matches(AMOUNT_BOX) ? readAmount(box.value, labelOfBox(box)) : unambiguous(Number(readBox(box)));
}

/**
 * @param {() => unknown} read
 * @returns {Refusal | null} Why it could not be read.
 */
export function mistakeOf(read) {
  try {
    read();
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
