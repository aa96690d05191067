// What a user sees of the chat while another tab is open: a new message floats beside the sidebar for a few
// seconds, and a changed one shows nothing.

import { listen } from "../core/events.mjs";
import { h } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";

const FLOAT_MS = 5000;
const PIP_MS = 3000;
/** On a narrower screen, nothing floats. */
const LEAST_WIDTH = 1200;

const pane = h("ol.chat-log.themed.theme-light");
const isChatOpen = () => !document.getElementById("chat").hidden;
const floating = (message) => pane.querySelector(`:scope > [data-message-id="${message.id}"]`);

function showPip() {
  const pip = h("i.notification-pip", { title: t("Chat.New") });
  document.querySelector('#sidebar-tabs [data-tab="chat"]').append(pip);
  setTimeout(() => pip.remove(), PIP_MS);
}

/**
 * @param {object} message
 * @param {boolean} isNew Any other gets only a pip.
 */
export async function notify(message, isNew) {
  if (isChatOpen() || !message.visible) return;
  if (!isNew || innerWidth < LEAST_WIDTH) return showPip();
  const element = await message.renderHTML();
  pane.append(element);
  setTimeout(() => floating(message)?.remove(), FLOAT_MS);
}

async function onDocument(action, message) {
  if (message.documentName !== "ChatMessage") return;
  if (action === "create") await notify(message, true);
  else if (action === "delete" || !message.visible) floating(message)?.remove();
  else if (floating(message)) {
    const element = await message.renderHTML();
    floating(message)?.replaceWith(element);
  }
}

export function showFloatingCards() {
  document.getElementById("stage").append(h("div", { id: "chat-notifications" }, pane));
  listen("document", onDocument);
  listen("tab", (tab) => tab === "chat" && pane.replaceChildren());
}
