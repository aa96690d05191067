// Finds an Eclipse Phase character, a skill or a weapon from the name that a macro or a chat line gives it.

import { APTITUDES, BARE_HANDS, TYPED_NAMES } from "../../game-data/eclipse-phase.mjs";
import { Refusal, say, t } from "../core/i18n.mjs";
import { find } from "../documents/snapshots.mjs";
import { WEAPON } from "../games/eclipse-phase/ids.mjs";
import { isCharacter, itemsOf, stored } from "../games/eclipse-phase/models/character.mjs";
import { skillsOf } from "../games/eclipse-phase/skill-tests/skills.mjs";
import { actorsAtHand } from "../ui/selection.mjs";
import { allNames, meant, nearest, unknown } from "./names.mjs";

/** @param {string} key Of a sentence. */
export const inEveryLanguage = (key) => /** @type {Record<string, string[]>} */ (TYPED_NAMES)[key] ?? [];

/**
 * The book's skills, these actors' own, and then the aptitudes. In French, "Vol" is the skill Flight.
 * @param {Actor.Implementation[]} actors
 * @returns {import("./names.mjs").Candidate[]}
 */
export function basesOf(actors) {
  const skills = skillsOf(actors).map(([key, name]) => {
    const [id, field] = [key.split("_")[0], name.split(":").slice(1).join(":")];
    return {
      key,
      names: [name, key],
      foreign: inEveryLanguage(`skill.${id}`).map((each) => `${each} ${field}`),
    };
  });
  const aptitudes = APTITUDES.map((key) => {
    const words = [`aptitude.${key}.name`, `aptitude.${key}.short`];
    return { key, names: [...words.map((each) => t(each)), key], foreign: words.flatMap(inEveryLanguage) };
  });
  return [...skills, ...aptitudes];
}

/**
 * @param {Actor.Implementation[]} actors
 * @param {string} typed
 * @returns {string | undefined} An aptitude's code or a skill's key.
 */
export const basisNamed = (actors, typed) =>
  // In capitals, "VOL" is the code of Willpower.
  APTITUDES.find((key) => inEveryLanguage(`aptitude.${key}.short`).includes(typed)) ??
  meant(typed, basesOf(actors));

/**
 * @param {Actor.Implementation[]} actors
 * @param {string} typed
 */
export function findBasis(actors, typed) {
  const key = basisNamed(actors, typed);
  if (key) return key;
  throw unknown("refusal.no_such_skill", typed, nearest(typed, basesOf(actors).flatMap(allNames)));
}

/**
 * @param {Actor.Implementation} actor
 * @param {string} typed May be empty if the actor has only one weapon.
 * @returns {string} The weapon's id.
 */
export function findWeapon(actor, typed) {
  const { weapons: usable } = stored(actor).derived;
  const present = itemsOf(actor, WEAPON).filter(({ id }) => usable.some(({ key }) => key === id));
  const weapons = present.map(({ id, name }) => ({ key: String(id), names: [name] }));
  if (!typed && weapons.length === 1) return weapons[0].key;
  const unarmed = { key: BARE_HANDS, names: [t("attack.unarmed")] };
  const names = [...weapons, unarmed].map((each) => each.names[0]).join(", ");
  const key = meant(typed, [...weapons, unarmed]);
  if (!key) throw new Refusal(say("refusal.which_weapon", { name: actor.name, names }));
  return key;
}

/**
 * @param {unknown} given An actor, a token, or the UUID of either.
 * @returns {Actor.Implementation}
 */
export function findActor(given) {
  // A token on the canvas has its UUID on its document.
  const subject = /** @type {any} */ (given);
  const uuid =
    typeof given === "string" ? given : "document" in Object(given) ? subject.document.uuid : subject?.uuid;
  const found = find(String(uuid));
  if (!found) throw new Refusal(say("refusal.gone"));
  const { name } = found.actor;
  if (!isCharacter(found.actor)) throw new Refusal(say("refusal.other_game", { who: name }));
  return found.actor;
}

/** The selected tokens, or else the user's own character. */
export function defaultActors() {
  const actors = actorsAtHand(isCharacter);
  if (actors.length === 0) throw new Refusal(say("refusal.nobody_selected"));
  return actors;
}
