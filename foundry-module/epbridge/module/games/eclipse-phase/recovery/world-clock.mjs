// Foundry's world time follows the cards that let time pass, when they are applied, amended or undone.

import { MOD } from "../../../core/ids.mjs";
import { cardOf } from "../../../documents/card-data.mjs";
import { link } from "../../../relay/link.mjs";
import { eraseMarks } from "../../../relay/marks.mjs";
import { enqueue } from "../../../relay/queue.mjs";

/**
 * @typedef {object} Moved What one card has done to the clock, kept on its message.
 * @property {number} seconds
 * @property {{from: number, by: number} | null} pending Written first, so that a relay which takes over can
 *   tell whether the clock has moved.
 */

/**
 * How far this message should have moved the clock, or null if it is no GM's card that lets time pass.
 * @param {ChatMessage.Implementation} message
 */
function dueBy(message) {
  const card = cardOf(message);
  if (card?.action.type !== "ep.pass_time" || !game.users.get(card.author)?.isGM || !message.author?.isGM)
    return null;
  return { seconds: card.undone ? 0 : card.action.seconds, waiting: card.waiting };
}

/**
 * @param {ChatMessage.Implementation} message
 * @returns {Moved}
 */
const movedBy = (message) =>
  JSON.parse(/** @type {any} */ (message.flags)[MOD].clock ?? '{"seconds":0,"pending":null}');

/**
 * @param {ChatMessage.Implementation} message
 * @param {Moved} moved
 */
const note = (message, moved) =>
  link.leased(() =>
    message.update(/** @type {any} */ ({ flags: { [MOD]: { clock: JSON.stringify(moved) } } })),
  );

/**
 * Makes the move of the clock that is noted as pending, unless it has been made already.
 * @param {ChatMessage.Implementation} message
 */
async function finish(message) {
  const { seconds, pending } = movedBy(message);
  if (!pending) return;
  if (game.time.worldTime === pending.from) await link.leased(() => game.time.advance(pending.by));
  await note(message, { seconds, pending: null });
}

/** @param {ChatMessage.Implementation} message */
function isBehind(message) {
  const due = link.holdsLease && game.messages.has(String(message.id)) && dueBy(message);
  if (!due) return false;
  const { seconds, pending } = movedBy(message);
  return pending !== null || (!due.waiting && due.seconds !== seconds);
}

/** @param {ChatMessage.Implementation} message */
function follow(message) {
  if (!isBehind(message)) return;
  enqueue(async () => {
    if (isBehind(message)) await finish(message);
    const seconds = isBehind(message) ? dueBy(message)?.seconds : undefined;
    if (seconds === undefined) return;
    const before = movedBy(message).seconds;
    await note(message, { seconds, pending: { from: game.time.worldTime, by: seconds - before } });
    await finish(message);
    // Once time has passed, the blasts and cones drawn on the map are out of date.
    if (before === 0) await link.leased(() => eraseMarks());
  });
}

export function followTimeCards() {
  Hooks.on("createChatMessage", follow);
  Hooks.on("updateChatMessage", follow);
  link.changed.listen(() => link.holdsLease && game.messages.contents.forEach(follow));
}
