// Lets a GM's self-test ask a player's browser what it sees, since some of Foundry's behaviour shows only
// there. It uses Foundry's socket directly, because `net/channel.mjs` relies on what is being checked.

import { t } from "../core/i18n.mjs";
import { CHANNEL } from "../net/channel.mjs";
import { Skipped, until } from "./expect.mjs";

/** @import { Fixtures } from "./fixtures.mjs" */

/**
 * @typedef {object} PlayerView
 * @property {string} asker Whom Foundry named as the sender of the question.
 * @property {string} answerer Whom it named as the sender of the answer.
 * @property {number} time
 * @property {{listed: boolean, readable: boolean} | null} message
 */

export function answerSelfTestQuestions() {
  game.socket.on(CHANNEL, (/** @type {any} */ question, /** @type {string} */ asker) => {
    if (question?.kind !== "question" || question.to !== game.user.id || !game.users.get(asker)?.isGM) return;
    const held = game.messages.get(question.message);
    const message = held ? { listed: held.visible, readable: held.isContentVisible } : null;
    game.socket.emit(CHANNEL, {
      kind: "testimony",
      id: question.id,
      asker,
      time: game.time.serverTime,
      message,
    });
  });
}

export function playerOnline() {
  const player = game.users.find((user) => user.active && !user.isGM);
  if (!player) throw new Skipped(t("self_test.needs.player"));
  return player;
}

/**
 * Records every message on the module's socket channel.
 * @param {Fixtures} fixtures
 * @returns {{message: any, sender: string}[]} Fills with what arrives, until the check ends.
 */
export function recordChannel(fixtures) {
  /** @type {{message: any, sender: string}[]} */
  const heard = [];
  const note = (/** @type {any} */ message, /** @type {string} */ sender) => heard.push({ message, sender });
  game.socket.on(CHANNEL, note);
  fixtures.afterwards(() => game.socket.off(CHANNEL, note));
  return heard;
}

/**
 * @param {Fixtures} fixtures
 * @param {string | null} [message] The id of a chat message to look at.
 * @returns {Promise<PlayerView>}
 */
export async function askPlayer(fixtures, message = null) {
  const [id, heard] = [foundry.utils.randomID(), recordChannel(fixtures)];
  game.socket.emit(CHANNEL, { kind: "question", id, to: playerOnline().id, message });
  const answer = await until("game.socket.on", () =>
    heard.find(({ message }) => message?.kind === "testimony" && message.id === id),
  );
  return { ...answer.message, answerer: answer.sender };
}
