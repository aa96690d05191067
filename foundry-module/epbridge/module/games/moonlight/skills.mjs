// A skill has no other key than its name. The book's own are known in either language.

import { FRENCH_SKILLS, SKILLS } from "../../../game-data/moonlight.mjs";
import { folded, isSameName } from "../../core/i18n.mjs";
import { sheetOf } from "./actors.mjs";
import { ownName } from "./tables/tables.mjs";

/**
 * The book's id for a skill that is typed in either language, or else the name as typed.
 * @param {string} name
 */
export const skillId = (name) =>
  Object.entries(FRENCH_SKILLS).find(([id, french]) =>
    [id, french, ownName(id)].some((each) => isSameName(each, name)),
  )?.[0] ?? name;

/**
 * The book's skills and these characters' own, each once.
 * @param {Actor.Implementation[]} actors
 */
export function skillsAmong(actors) {
  const own = actors.flatMap((actor) =>
    Object.values(sheetOf(actor).skills).map(({ name }) => skillId(name)),
  );
  return [...new Map([...SKILLS, ...own].filter(folded).map((name) => [folded(name), name])).values()];
}
