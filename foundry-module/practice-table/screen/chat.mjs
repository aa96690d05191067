// The sidebar's chat log, with its box and its roll mode buttons.

import { listen } from "../core/events.mjs";
import { escapeHTML, h } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { MODES, MODE_SETTING, applyMode } from "../core/modes.mjs";
import { setup } from "../core/setup.mjs";
import { strict } from "../core/strict.mjs";
import { Semaphore } from "../core/timing.mjs";
import { notify } from "./floating-cards.mjs";
import { iconButton } from "./icons.mjs";

const log = h("ol.chat-log.themed.theme-light");
const scroller = h("div.chat-scroll", { role: "log", tabindex: 0 }, log);
const drawing = new Semaphore(1);

export const chat = strict("ui.chat", {
  async scrollBottom() {
    // The scroller is laid out from the bottom up, so it stays there as cards grow.
    scroller.scrollTop = 0;
  },

  notify: (message, { newMessage = false } = {}) => void notify(message, newMessage),

  async processMessage(text) {
    const speaker = ChatMessage.getSpeaker();
    if (!Hooks.call("chatMessage", chat, text, { user: game.user.id, speaker })) return undefined;
    const [, command, rest] = /^(?:<p>)?(\/\w+)\s*(.*?)(?:<\/p>)?$/s.exec(text) ?? [];
    if (!command) return ChatMessage.create({ speaker, content: text.replaceAll("\n", "<br>") });
    if (!["/r", "/roll"].includes(command)) throw new Error(t("Chat.UnknownCommand", { command }));
    return ChatMessage.create(applyMode({ speaker, rolls: [await new Roll(rest).evaluate()] }));
  },
});

async function draw(message) {
  const element = game.messages.has(message.id) && message.visible ? await message.renderHTML() : null;
  const existing = log.querySelector(`:scope > [data-message-id="${message.id}"]`);
  if (!element) return existing?.remove();
  if (existing) return existing.replaceWith(element);
  const later = (each) => game.messages.get(each.dataset.messageId)?.timestamp > message.timestamp;
  log.insertBefore(element, [...log.children].find(later) ?? null);
}

function onDocument(action, message) {
  if (message.documentName !== "ChatMessage") return;
  drawing.add(draw, message);
  if (action !== "create" || !message.visible) return;
  if (message.isAuthor) chat.scrollBottom();
  // No sound is played. Tests listen to this event to learn what Foundry would have played.
  if (message.sound) document.dispatchEvent(new CustomEvent("sound", { detail: message.sound }));
}

async function onKey(event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  const field = event.target;
  const text = field.value.trim();
  if (!text) return;
  // Generation 14's chat field is a rich-text editor.
  const paragraph = h("p", {}, text).outerHTML.replaceAll("\n", "<br>");
  field.value = "";
  try {
    await chat.processMessage(setup.generation >= 14 ? paragraph : text);
  } catch (error) {
    field.value = text;
    ui.notifications.error(escapeHTML(error.message));
  }
}

function modeButtons() {
  const buttons = Object.entries(MODES).map(([mode, value]) => {
    const onclick = () => game.settings.set("core", MODE_SETTING, value);
    return iconButton(mode, t(`Mode.${mode}`), { "data-mode": mode, onclick });
  });
  const label = h("span.hint");
  const mark = () => {
    for (const button of buttons) {
      const chosen = MODES[button.dataset.mode] === game.settings.get("core", MODE_SETTING);
      button.setAttribute("aria-pressed", String(chosen));
      if (chosen) label.textContent = button.title;
    }
  };
  listen("setting", mark);
  mark();
  return h("div.roll-modes", {}, buttons, label);
}

/** @param {HTMLElement} panel */
export async function showChat(panel) {
  const prompt = t("Chat.Prompt");
  const field = h("textarea", {
    id: "chat-message",
    rows: 2,
    placeholder: prompt,
    "aria-label": prompt,
    onkeydown: onKey,
  });
  scroller.setAttribute("aria-label", t("Tab.chat"));
  panel.append(scroller, h("div.chat-form", {}, modeButtons(), field));
  listen("document", onDocument);
  for (const message of game.messages) await drawing.add(draw, message);
}
