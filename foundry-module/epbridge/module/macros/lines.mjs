// Reads what follows `/ep`, in the chat or in a link, and carries it out. Its words may be English or French,
// whatever the user's language.

import { Refusal, say } from "../core/i18n.mjs";
import { currentGame } from "../core/registry.mjs";
import { LONGEST_NAME } from "../generated/protocol.mjs";
import { partyInPlay } from "../ui/forms/members.mjs";
import { normalized } from "../ui/forms/numbers.mjs";
import { actorsAtHand, selectedActors } from "../ui/selection.mjs";
import { eclipsePhaseWords } from "./eclipse-phase-words.mjs";
import { moonlightWords } from "./moonlight-words.mjs";
import { plain } from "./names.mjs";

/** @import { Command, Vocabulary } from "./grammar.mjs" */

/**
 * @typedef {Command & Required<Pick<Command, "actsOn">> & {dialog: boolean, toParty: boolean}} Line
 */

const VOCABULARIES = [eclipsePhaseWords, moonlightWords];
const ROLL = ["roll", "test", "jet"];
const PARTY = ["party", "groupe"];

export const worldVocabulary = () =>
  VOCABULARIES.find((each) => each.game === currentGame()?.id) ?? VOCABULARIES[0];

/**
 * The game of the selected tokens or of the user's character, and by preference the world's.
 * @returns {Vocabulary}
 */
export function vocabularyAtHand() {
  const actors = actorsAtHand(() => true);
  const preferred = [worldVocabulary(), ...VOCABULARIES];
  return preferred.find(({ isCharacter }) => actors.some(isCharacter)) ?? preferred[0];
}

/**
 * @param {string} text
 * @param {string[]} words
 * @returns {string | undefined} The rest of the text, if it starts with one of them.
 */
function after(text, words) {
  const [first, ...rest] = text.split(" ");
  return words.map(plain).includes(plain(first)) ? rest.join(" ") : undefined;
}

/**
 * Reads a test with the skills of the characters who would roll it, and failing that, of all whom this user knows.
 * @param {Vocabulary} vocabulary
 * @param {string} text
 */
function readTest({ test, isCharacter, verbs }, text) {
  const name = after(text, ROLL);
  const words = name === undefined ? [...ROLL, ...PARTY, ...verbs.flatMap(([each]) => each)] : [];
  const near = actorsAtHand(isCharacter);
  try {
    return test(name ?? text, near, words);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const known = game.actors.filter(
      (actor) => isCharacter(actor) && (actor.hasPlayerOwner || actor.isOwner),
    );
    return test(name ?? text, [...near, ...known], words);
  }
}

/**
 * @param {string} typed
 * @param {Vocabulary} usual The game whose test it is, if it is one. Any other verb belongs to one game.
 * @returns {Line}
 * @throws {Refusal}
 */
export function readLine(typed, usual) {
  const whole = normalized(typed);
  if (whole.length > LONGEST_NAME) throw new Refusal(say("command.too_long", { limit: LONGEST_NAME }));
  const text = after(whole, PARTY) ?? whole;
  const [body, how] = [text.replace(/ ?\?$/, ""), { dialog: text.endsWith("?"), toParty: text !== whole }];
  if (!body) throw new Refusal(say(usual.help));
  for (const { verbs, isCharacter, title } of VOCABULARIES) {
    for (const [words, read] of verbs) {
      const rest = after(body, words);
      if (rest === undefined) continue;
      if (isCharacter !== usual.isCharacter && !game.actors.some(isCharacter))
        throw new Refusal(say("command.of_the_other_game", { typed: body.split(" ")[0], title }));
      const command = read(rest);
      if (how.toParty && !command.sending) throw new Refusal(say("command.not_for_the_party"));
      return { ...command, actsOn: command.actsOn ?? isCharacter, ...how };
    }
  }
  return { ...readTest(usual, body), actsOn: usual.isCharacter, ...how };
}

/**
 * Carries a line out for the party.
 * @param {Line} line
 * @throws {Refusal}
 */
export async function sendToParty({ send, actsOn, dialog }) {
  if (!game.user.isGM) throw new Refusal(say("refusal.gm_only"));
  const party = partyInPlay().filter(actsOn);
  if (party.length === 0) throw new Refusal(say("dialog.no_party"));
  await send?.(party, dialog);
}

/**
 * Carries a line out for whoever is at hand. The bridge refuses an actor that the user does not own.
 * @param {Line} line
 * @param {{harmsOwn?: boolean}} [options] Whether harm may fall on the user's own character unselected. In the
 *   chat, a slip would then hurt it.
 * @throws {Refusal}
 */
export async function runLine(line, { harmsOwn = false } = {}) {
  if (line.toParty) return sendToParty(line);
  const harms = line.sending === "apply";
  const actors = (harmsOwn || !harms ? actorsAtHand : selectedActors)(line.actsOn);
  if (actors.length === 0) throw new Refusal(say(harms ? "refusal.no_victim" : "refusal.nobody_selected"));
  await line.run(actors, line.dialog);
}
