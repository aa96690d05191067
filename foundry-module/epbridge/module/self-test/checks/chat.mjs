// Checks what cards need of chat messages, and what `/ep` needs of the chat box.

import { modeSetting, typedText } from "../../core/compat.mjs";
import { t } from "../../core/i18n.mjs";
import { MOD } from "../../core/ids.mjs";
import { html } from "../../core/markup.mjs";
import { toRoll } from "../../relay/chat-messages.mjs";
import { same, until } from "../expect.mjs";

/** @import { Fixtures } from "../fixtures.mjs" */

/**
 * @param {Fixtures} fixtures
 * @param {Record<string, unknown>} [data]
 * @param {object} [options]
 * @returns {Promise<ChatMessage.Implementation>}
 */
export function whisper(fixtures, data = {}, options = {}) {
  const content = html`<p>${t("self_test.prop")}</p>`.source;
  return fixtures.create("ChatMessage", { content, whisper: [game.user.id], sound: null, ...data }, options);
}

/** @param {number} face */
export const d100 = (face) => toRoll([{ face, faces: 100 }]);

/** @type {import("../fixtures.mjs").Checks} */
export const chat = {
  async identity(fixtures) {
    const _id = foundry.utils.randomID();
    await whisper(fixtures, { _id, speaker: { alias: "?" } }, { keepId: true });
    same("keepId", game.messages.get(_id)?.speaker.alias, "?");
    same("game.messages.contents", game.messages.contents.at(-1)?.id, _id);
  },

  async flags(fixtures) {
    const [first, second] = [{ "a.b": "<b>[[1d6]]</b> é" }, { c: 1 }].map((each) => JSON.stringify(each));
    const message = await whisper(fixtures, { flags: { [MOD]: { card: first } } });
    same("message.getFlag", message.getFlag(MOD, "card"), first);
    await message.update({ flags: { [MOD]: { card: second } } });
    same("message.getFlag", message.getFlag(MOD, "card"), second);
  },

  async dice(fixtures) {
    const message = await whisper(fixtures, { rolls: [d100(100)] });
    await message.update(/** @type {any} */ ({ rolls: [...message.toObject().rolls, d100(7)] }));
    same(
      "message.rolls",
      message.rolls.map(({ total }) => total),
      [100, 7],
    );
  },

  async audience(fixtures) {
    const [key, self] = /** @type {[any, any]} */ (modeSetting("self"));
    const chosen = game.settings.get("core", key);
    if (chosen !== self) fixtures.afterwards(() => game.settings.set("core", key, chosen));
    await game.settings.set("core", key, self);
    // The hook cancels the message once Foundry has chosen its recipients, so no player sees it.
    const _id = foundry.utils.randomID();
    const drafts = fixtures.recordHook("preCreateChatMessage", ({ id }) => id !== _id);
    const flags = { [MOD]: { selfTest: game.user.id } };
    await ChatMessage.create(/** @type {any} */ ({ _id, flags, rolls: [d100(1)], whisper: [] }), {
      keepId: true,
    });
    same("message.whisper", drafts.find(([{ id }]) => id === _id)?.[0].whisper, []);
  },

  async drawing(fixtures) {
    const [drawn, ...hooks] = ["renderChatMessageHTML", "createChatMessage", "updateChatMessage"].map(
      (name) => fixtures.recordHook(name),
    );
    const message = await whisper(fixtures);
    const own = (/** @type {any[][]} */ calls) => calls.filter(([each]) => each.id === message.id);
    const [, element] = await until("renderChatMessageHTML", () => own(drawn).at(0));
    same(
      ".message-content",
      element.querySelector(".message-content")?.textContent.trim(),
      t("self_test.prop"),
    );
    const before = own(drawn).length;
    await message.update({ flags: { [MOD]: { card: "null" } } });
    await until("renderChatMessageHTML", () => own(drawn).length > before);
    same(
      "Hooks.on",
      hooks.map((calls) => own(calls).length),
      [1, 1],
    );
  },

  async commands(fixtures) {
    const line = "/epselftest 1 > 0";
    const typed = fixtures.recordHook("chatMessage", (_log, text) => typedText(text) !== line);
    await /** @type {any} */ (ui.chat).processMessage(line);
    same(
      "chatMessage",
      typed.map(([, text]) => typedText(text)),
      [line],
    );
  },
};
