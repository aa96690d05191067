// Models `ui.notifications`, the messages at the top of the screen.

import { cleanHTML, escapeHTML, h } from "../core/html.mjs";
import { strict } from "../core/strict.mjs";

const LIFETIME = 5000;
let lastId = 0;

/** Shows a notification. As in Foundry, markup in the message is drawn; only `format` values are escaped. */
function notify(message, type = "info", { localize = false, permanent = false, format } = {}) {
  let text = String(message);
  if (format) {
    const escaped = Object.entries(format).map(([name, value]) => [name, escapeHTML(value)]);
    text = game.i18n.format(text, Object.fromEntries(escaped));
  } else if (localize) text = game.i18n.localize(text);
  const remove = () => element.remove();
  const element = h(`li.notification.${type}`, { onclick: remove });
  element.innerHTML = cleanHTML(text);
  document.getElementById("notifications").append(element);
  if (!permanent) setTimeout(remove, LIFETIME);
  return { id: ++lastId, type, message: text, remove };
}

export const notifications = strict("ui.notifications", {
  notify,
  info: (message, options) => notify(message, "info", options),
  success: (message, options) => notify(message, "success", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  remove: (notification) => notification.remove(),
});
