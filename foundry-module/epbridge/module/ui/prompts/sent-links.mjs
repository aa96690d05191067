// The prompt for a test that the GM has sent to the party as a link, in a game that has no called tests. The
// link's message is given the shape of a card, with a question for each character who has not rolled since.

import { say } from "../../core/i18n.mjs";
import { MOD } from "../../core/ids.mjs";
import { lookUp } from "../../core/lookup.mjs";
import { whoIs } from "../../core/visibility.mjs";

/** @import { StoredCard } from "../../documents/card-data.mjs" */

/** @typedef {{line: string, title: string, actors: string[]}} SentLink `line` is what follows `/ep`. */

/** @type {(line: string, actor: Actor.Implementation) => void} */
let roll = () => {};

/** @param {typeof roll} how The macros know how to carry out a line. */
export const rollSentLinksWith = (how) => void (roll = how);

/** @param {SentLink} link */
export const sentLinkFlags = (link) => ({ [MOD]: { sent_link: link } });

/**
 * @param {ChatMessage.Implementation | undefined} message
 * @returns {SentLink | undefined}
 */
const sentLinkOf = (message) =>
  message?.author?.isGM && message.visible
    ? /** @type {any} */ (foundry.utils.getProperty(message.flags, `${MOD}.sent_link`))
    : undefined;

/**
 * @param {ChatMessage.Implementation} message
 * @param {() => StoredCard[]} later The cards that came after it.
 * @returns {StoredCard | undefined}
 */
export function cardOfSentLink(message, later) {
  const link = sentLinkOf(message);
  if (!link) return;
  const tests = later().filter(
    ({ undone, report }) => !undone && report.parts.some(({ tally }) => typeof tally === "number"),
  );
  const parts = link.actors.flatMap((uuid) => {
    const actor = lookUp(uuid);
    if (!actor || tests.some(({ actors }) => actors[0] === actor.uuid)) return [];
    const offer = {
      slot: uuid,
      choice: "roll",
      label: say("dialog.roll"),
      consequence: say("prompt.as_sent", { text: link.title }),
    };
    return {
      key: uuid,
      who: whoIs(actor),
      verdict: say("prompt.yet_to_roll"),
      awaited: true,
      offers: [offer],
    };
  });
  const report = { title: say("prompt.sent_link"), parts };
  const card = {
    id: message.id,
    revision: 1,
    mode: "public",
    action: {},
    actors: [],
    undone_parts: [],
    missed: {},
  };
  return /** @type {StoredCard} */ (/** @type {unknown} */ ({ ...card, report }));
}

/**
 * Rolls a sent link for one of its characters.
 * @param {string} id Of its message.
 * @param {string} uuid
 * @returns {boolean} False if that message is no such link.
 */
export function pressSentLink(id, uuid) {
  const link = sentLinkOf(game.messages.get(id));
  if (link) roll(link.line, lookUp(uuid));
  return link !== undefined;
}
