// Checks what only a player's browser can confirm: senders, the shared clock and private messages.

import { same } from "../expect.mjs";
import { askPlayer, playerOnline } from "../player-view.mjs";
import { d100, whisper } from "./chat.mjs";

// How far apart two browsers' ideas of the server's time may be. It is far less than a click may wait.
const CLOCKS_AGREE_MS = 2000;

/** @type {import("../fixtures.mjs").Checks} */
export const others = {
  async sender(fixtures) {
    const { asker, answerer } = await askPlayer(fixtures);
    same("senderId", [asker, answerer], [game.user.id, playerOnline().id]);
  },

  async clock(fixtures) {
    const asked = game.time.serverTime;
    const { time } = await askPlayer(fixtures);
    const outside = Math.max(asked - time, time - game.time.serverTime);
    same("game.time.serverTime", outside < CLOCKS_AGREE_MS, true);
  },

  async secret(fixtures) {
    playerOnline();
    const { message } = await askPlayer(fixtures, (await whisper(fixtures)).id);
    same("message.visible", [message?.listed ?? false, message?.readable ?? false], [false, false]);
  },

  async blind(fixtures) {
    const author = playerOnline().id;
    const sent = await whisper(fixtures, { author, blind: true, rolls: [d100(1)] });
    same("message.author", sent.author?.id, author);
    same("message.isContentVisible", (await askPlayer(fixtures, sent.id)).message?.readable, false);
  },
};
