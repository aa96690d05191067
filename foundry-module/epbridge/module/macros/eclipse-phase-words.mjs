// Eclipse Phase's words for `/ep`: tests, attacks, damage and stress.

import { STRESS_CAUSES } from "../../game-data/eclipse-phase.mjs";
import { Refusal, say, signed, t } from "../core/i18n.mjs";
import { truncateName } from "../documents/snapshots.mjs";
import { DamageDialog } from "../games/eclipse-phase/combat/damage-dialog.mjs";
import { StressDialog } from "../games/eclipse-phase/mind/stress-dialog.mjs";
import { hasBody, isCharacter } from "../games/eclipse-phase/models/character.mjs";
import { openTest, rollTest, testOf } from "../games/eclipse-phase/skill-tests/roll.mjs";
import { TestDialog } from "../games/eclipse-phase/skill-tests/test-dialog.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import { act } from "../net/requests.mjs";
import { asCandidates, membersOf } from "../ui/forms/members.mjs";
import { readAmount, readNumber } from "../ui/forms/numbers.mjs";
import { api, damageAction } from "./api.mjs";
import { basesOf, basisNamed, inEveryLanguage } from "./find-by-name.mjs";
import { actBy, callOn, sendOrAsk, splitModifier } from "./grammar.mjs";
import { allNames, meant, named, nearest, plain, unknown } from "./names.mjs";

/** @import { Reader, Vocabulary } from "./grammar.mjs" */

const KINDS = [
  { key: "kinetic", names: ["kinetic", "cinétique", "cinétiques"] },
  { key: "energy", names: ["energy", "énergie"] },
  { key: "direct", names: ["direct", "directs"] },
  { key: "stress", names: ["stress"] },
];

/** As much of a text as looks like dice. It lets a link show a slip before any click. */
const DICE = /^(?:(?:^[+-]?|[+-]) ?\(? ?(?:\d* ?d ?0*[1-9]\d*(?: ?[/÷] ?\d+)?|\d+) ?\)? ?)*/i;

/**
 * @param {string} amount
 * @throws {Refusal}
 */
function checkDice(amount) {
  const rest = amount.normalize("NFKC").replace(DICE, "");
  if (rest) throw new Refusal(say("refusal.expression_unreadable", { rest }));
}

/**
 * Takes an option such as "AP -2" out of a line.
 * @param {string} text
 * @param {string} words Those that may name it, with `|` between them.
 */
function takeOption(text, words) {
  const pattern = new RegExp(String.raw`\b(?:${words}) ?([+-]? ?\d+(?:[.,]\d+| \d{3}\b)*)`, "i");
  const [option, value = "0"] = text.match(pattern) ?? [""];
  return { value, words: text.replace(option, "").split(" ").filter(Boolean) };
}

/** @param {string} word */
const isWord = (word) => /^\p{Letter}{2}/u.test(word);

/** @type {Vocabulary["test"]} */
function test(text, known, verbs) {
  const { name, modifier } = splitModifier(text, FIELDS.Modifier.value);
  const [key, bases] = [basisNamed(known, name), basesOf(known)];
  if (!key) {
    const [, unsigned, number] = /^(.+) (\d+)$/.exec(name) ?? [];
    if (unsigned && named(unsigned, bases)) throw new Refusal(say("command.needs_sign", { number }));
    const word = nearest(name, bases.flatMap(allNames));
    const verb = word ? undefined : nearest(name.split(" ")[0], verbs);
    if (verb) throw unknown("command.no_such_word", name.split(" ")[0], verb);
    throw unknown("refusal.no_such_skill", name, word);
  }
  const title = bases.find((each) => each.key === key)?.names[0];
  return {
    label: `${title}${modifier ? ` ${signed(modifier)}` : ""}`,
    icon: "test",
    run: (actors, dialog) => (dialog ? openTest : rollTest)(actors, key, { modifier }),
    sending: "call",
    send(party, dialog) {
      const intent = callOn(testOf(key, modifier), party);
      return dialog ? TestDialog.open(intent) : act(intent);
    },
  };
}

/** @type {Reader} */
const fire = (weapon) => ({
  label: weapon ? t("command.attack_with", { weapon: truncateName(weapon) }) : t("command.attack"),
  icon: "attack",
  run: (actor, dialog) => api.attack(weapon, { actor, dialog }),
});

/** @type {Reader} */
function damage(text) {
  const { value: ap, words } = takeOption(text, "ap|pa");
  const kind = words.find((word) => named(word, KINDS));
  const rest = words.filter((word) => word !== kind);
  const stray = rest.find(isWord);
  if (stray && rest.length > 1)
    throw unknown("command.not_for_damage", stray, nearest(stray, KINDS.flatMap(allNames)));
  const action = damageAction(
    rest.join(" "),
    named(kind ?? "", KINDS)?.key ?? FIELDS.DealDamage.kind.initial,
    ap,
  );
  checkDice(action.amount);
  const title = t(`damage.title.${action.kind}`, { amount: action.amount });
  return {
    label: action.ap ? t("damage.with_ap", { title, ap: signed(action.ap) }) : title,
    icon: action.kind === "stress" ? "stress" : "damage",
    run: (actors, dialog) => (dialog ? DamageDialog.open(actBy(action, actors)) : act(actBy(action, actors))),
    sending: "apply",
    send(party, dialog) {
      // One infomorph would have the whole card refused. If there is nobody else, the refusal says why.
      const exposed = party.filter((actor) => action.kind === "stress" || hasBody(actor));
      return sendOrAsk(actBy(action, exposed.length > 0 ? exposed : party), dialog && DamageDialog);
    },
  };
}

/**
 * A row of the book's table of stressful experiences.
 * @param {string} typed
 */
function causeNamed(typed) {
  const causes = Object.keys(STRESS_CAUSES).map((key) => ({
    key,
    names: [t(`horror.cause.${key}`), key],
    foreign: inEveryLanguage(`horror.cause.${key}`),
  }));
  const key = meant(typed, causes);
  if (!key) throw unknown("command.no_such_cause", typed, nearest(typed, causes.flatMap(allNames)));
  return key;
}

/** @type {Reader} */
function stress(text) {
  const { value, words } = takeOption(text, "wil|vol");
  const modifier = readNumber(value, t("horror.modifier"), FIELDS.StressTest.modifier);
  const number = words.slice(1).find((word) => /^[+-]\d+$/.test(word));
  if (number) throw new Refusal(say("command.whose_modifier", { number }));
  const isDice = (/** @type {string} */ word) => /\d/.test(word) || !plain(word);
  const [dice, name] = [words.filter(isDice).join(" "), words.filter((word) => !isDice(word)).join(" ")];
  const cause = name ? causeNamed(name) : undefined;
  const amount = cause && !dice ? "" : truncateName(readAmount(dice, t("stress.value")));
  checkDice(amount);
  const action = /** @type {const} */ ({ type: "ep.stress", cause, amount, modifier });
  const reason = t(cause ? `horror.cause.${cause}` : "horror.title");
  const title = amount ? t("deed.dice", { reason, dice: amount }) : reason;
  return {
    label: modifier ? `${title}, ${t("aptitude.WIL.short")} ${signed(modifier)}` : title,
    icon: "stress",
    run(actors, dialog) {
      if (!dialog) return act(actBy(action, actors));
      if (!game.user.isGM) return StressDialog.open(actBy(action, actors));
      // The GM's dialog lists everyone, and offers a called test.
      const candidates = asCandidates(membersOf(isCharacter), (actor) => actors.includes(actor));
      return StressDialog.open({ action, candidates });
    },
    sending: "call",
    send: (party, dialog) => sendOrAsk(callOn(action, party), dialog && StressDialog),
  };
}

/** @type {Vocabulary} */
export const eclipsePhaseWords = {
  game: "eclipse_phase",
  title: "Eclipse Phase",
  isCharacter,
  test,
  verbs: [
    [["fire", "attack", "tir", "attaque"], fire],
    [["damage", "dommages", "dégâts"], damage],
    [["stress"], stress],
  ],
  help: "command.help",
};
