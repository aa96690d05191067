// The /ep chat command. Its words may be English or French, whatever the user's language.

import { typedText } from "../core/compat.mjs";
import { t } from "../core/i18n.mjs";
import { warn, warnIfRefused } from "../core/notify.mjs";
import { normalized, readNumber } from "../ui/forms/numbers.mjs";
import { api } from "./api.mjs";
import { plain } from "./find-by-name.mjs";

/** @type {Record<string, Wire.DealDamage["kind"]>} */
const KINDS = {
  kinetic: "kinetic",
  cinetique: "kinetic",
  energy: "energy",
  energie: "energy",
  direct: "direct",
  stress: "stress",
};

/**
 * Splits off a trailing question mark, which asks for the dialog.
 * @param {string} text
 */
const options = (text) => ({ rest: text.replace(/\s*\?$/, ""), dialog: text.endsWith("?") });

/** @param {string} text */
function roll(text) {
  const { rest, dialog } = options(text);
  const [, name, sum] = /** @type {string[]} */ (rest.match(/^(.*?)((?:[+-] ?[.,]?\d[\d .,]*)*)$/s));
  return warnIfRefused(() => {
    const terms = (sum.match(/[+-][^+-]+/g) ?? []).map((term) => readNumber(term, t("reason.modifier")));
    return api.roll(name.trim(), { modifier: terms.reduce((total, term) => total + term, 0), dialog });
  });
}

/** @param {string} text */
function fire(text) {
  const { rest, dialog } = options(text);
  return api.attack(rest, { dialog });
}

/** @param {string} text */
function damage(text) {
  const [piercing, ap = "0"] = text.match(/\b(?:ap|pa) ?([+-]? ?\d+(?:[.,]\d+| \d{3}\b)*)/i) ?? [""];
  const words = text.replace(piercing, "").split(/\s+/);
  const kind = words.map(plain).find((word) => Object.hasOwn(KINDS, word));
  const amount = words.filter((word) => plain(word) !== kind).join(" ");
  return api.damage(amount, { kind: kind && KINDS[kind], ap });
}

/** @type {[words: string[], run: (text: string) => unknown][]} */
const COMMANDS = [
  [["roll", "test", "jet"], roll],
  [["fire", "attack", "tir", "attaque"], fire],
  [["damage", "dommages", "degats"], damage],
];

/**
 * Runs a chat line if it is an /ep command.
 * @param {unknown} _log
 * @param {string} line
 * @returns {false | void} False keeps Foundry from posting the line.
 */
export function runCommand(_log, line) {
  const command = normalized(typedText(line)).match(/^\/ep(?:\s+(\S+))?(?:\s+(.*))?$/is);
  if (!command) return;
  const [, word = "", rest = ""] = command;
  const run = COMMANDS.find(([words]) => words.includes(plain(word)))?.[1];
  if (run) run(rest);
  else warn(t("command.help"), { permanent: true });
  return false;
}
