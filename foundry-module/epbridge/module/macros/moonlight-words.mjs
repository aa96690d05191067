// Projet Moonlight's words for `/ep`: tests and conditions.

import { RUNGS, SKILLS, TRACKS, TYPED_NAMES } from "../../game-data/moonlight.mjs";
import { Refusal, say, signed, t } from "../core/i18n.mjs";
import { MOONLIGHT, VEHICLE, isA } from "../games/moonlight/actors.mjs";
import { InflictDialog } from "../games/moonlight/dialogs/condition-dialogs.mjs";
import { rungName } from "../games/moonlight/dialogs/difficulty.mjs";
import { GroupTestDialog } from "../games/moonlight/dialogs/group-test-dialog.mjs";
import { SkillDialog } from "../games/moonlight/dialogs/skill-dialog.mjs";
import { skillsAmong } from "../games/moonlight/skills.mjs";
import { labelOf, ownLabel, rowsOf } from "../games/moonlight/tables/tables.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import { act } from "../net/requests.mjs";
import { readNumber } from "../ui/forms/numbers.mjs";
import { actBy, callOn, sendOrAsk, splitModifier } from "./grammar.mjs";
import { allNames, meant, named, nearest, plain, unknown } from "./names.mjs";

/** @import { Reader, Vocabulary } from "./grammar.mjs" */
/** @import { Candidate } from "./names.mjs" */

/** @param {string} key Of a sentence. */
const inEveryLanguage = (key) => /** @type {Record<string, string[]>} */ (TYPED_NAMES)[key] ?? [];

/**
 * @param {Actor.Implementation[]} actors
 * @returns {Candidate[]}
 */
const skillsOf = (actors) =>
  skillsAmong(actors)
    .filter(plain)
    .map((key) => ({
      key,
      names: [ownLabel(key)],
      foreign: SKILLS.includes(key) ? inEveryLanguage(`ml.name.${key}`) : [],
    }));

const rungs = () =>
  RUNGS.map((key, n) => ({
    key: String(n),
    names: [rungName(n)],
    foreign: inEveryLanguage(`ml.rung.${key}`),
  }));

/**
 * Splits a skill's name from the difficulty after it, which is a rung's name or a number.
 * @param {string} text
 * @param {Candidate[]} skills
 */
function splitDifficulty(text, skills) {
  const [, name, last] = /^(.+) (\S+)$/.exec(text) ?? [];
  const rung = name && !named(text, skills) && (named(last, rungs())?.key ?? (/^\d/.test(last) && last));
  const bounds = FIELDS.RollPool.difficulty;
  return rung
    ? { name, difficulty: readNumber(rung, t("ml.difficulty"), bounds) }
    : { name: text, difficulty: bounds.initial };
}

/**
 * Says which word of a test is wrong.
 * @param {string} name
 * @param {Candidate[]} skills
 * @param {string[]} verbs
 */
function mistakeIn(name, skills, verbs) {
  const [words, skill] = [name.split(" "), nearest(name, skills.flatMap(allNames))];
  const last = String(words.at(-1));
  if (words.length > 1 && named(words.slice(0, -1).join(" "), skills))
    return unknown("command.no_such_rung", last, nearest(last, rungs().flatMap(allNames)));
  const verb = skill ? undefined : nearest(words[0], verbs);
  return verb
    ? unknown("command.no_such_word", words[0], verb)
    : unknown("command.no_such_skill", name, skill);
}

/** @type {Vocabulary["test"]} */
function test(text, known, verbs) {
  const [{ name: rest, modifier }, skills] = [
    splitModifier(text, FIELDS.PoolChoices.modifier),
    skillsOf(known),
  ];
  const { name, difficulty } = splitDifficulty(rest, skills);
  const skill = meant(name, skills);
  if (!skill) throw mistakeIn(name, skills, verbs);
  const action = /** @type {const} */ ({ type: "ml.test", difficulty, draw: { skill, modifier } });
  return {
    label: `${ownLabel(skill)} (${rungName(difficulty)})${modifier ? ` ${signed(modifier)}` : ""}`,
    icon: "test",
    // A test has one roller, so each gets a card or a dialog.
    run: (actors, dialog) =>
      Promise.all(
        actors.map((actor) => (dialog ? SkillDialog.openFor(actor, action) : act(actBy(action, [actor])))),
      ),
    sending: "call",
    send: (party, dialog) =>
      sendOrAsk(
        callOn({ type: "ml.group_test", skill, difficulty, modifier }, party),
        dialog && GroupTestDialog,
      ),
  };
}

/** Each row of the world's table, named after its track too, since two tracks may use one name. */
const conditions = () =>
  Object.entries(rowsOf("conditions")).map(([key, { track, name }]) => {
    const names = [name, ...inEveryLanguage(`ml.name.${name}`)];
    const foreign = inEveryLanguage(`ml.track.${track}`).flatMap((of) =>
      names.map((each) => `${of} ${each}`),
    );
    return { key, names: [`${t(`ml.track.${track}`)} ${labelOf(name)}`], foreign };
  });

/** @type {Reader} */
function condition(text) {
  const [, name, penalty] = /** @type {string[]} */ (/^(.*?)(?: ([+-]?\d\S*))?$/s.exec(text));
  const rows = conditions();
  const key = meant(name, rows);
  if (!key) {
    const words = rows.flatMap(allNames).flatMap((each) => [each.replace(/^\S+ /, ""), each]);
    throw unknown("command.no_such_condition", name, nearest(name, words));
  }
  const row = rowsOf("conditions")[key];
  if (penalty && !row.variable) throw new Refusal(say("command.fixed_penalty", { name: labelOf(row.name) }));
  const n = penalty ? readNumber(penalty, t("ml.condition.n"), FIELDS.Inflict.n) : FIELDS.Inflict.n.initial;
  const action = /** @type {const} */ ({ type: "ml.inflict", condition: key, n });
  const isOfVehicles = TRACKS[VEHICLE].includes(row.track);
  return {
    label: `${t(`ml.track.${row.track}`)} · ${labelOf(row.name)}${row.variable ? ` ${n}` : ""}`,
    icon: "damage",
    actsOn: isOfVehicles ? (actor) => isA(actor, VEHICLE) : undefined,
    run: (actors, dialog) =>
      dialog ? InflictDialog.open(actBy(action, actors)) : act(actBy(action, actors)),
    sending: isOfVehicles ? undefined : "apply",
    send: (party, dialog) => sendOrAsk(actBy(action, party), dialog && InflictDialog),
  };
}

/** @type {Vocabulary} */
export const moonlightWords = {
  game: "moonlight",
  title: "Projet Moonlight",
  isCharacter: (actor) => isA(actor, MOONLIGHT),
  test,
  verbs: [[["condition", "état"], condition]],
  help: "command.moonlight_help",
};
