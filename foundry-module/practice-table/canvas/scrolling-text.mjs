// Models the text that rises from a point of the map and fades. It shows in this browser only.

import { h } from "../core/html.mjs";

/**
 * @param {{x: number, y: number}} origin
 * @param {string} content
 * @param {{duration?: number, fill?: string, fontSize?: number}} [options]
 */
export async function createScrollingText({ x, y }, content, { duration = 2000, fill, fontSize = 28 } = {}) {
  if (!game.settings.get("core", "scrollingStatusText")) return;
  const style = { "--x": x, "--y": y, "--size": fontSize, color: fill };
  const text = h("span.scrolling-text", { style }, content);
  document.getElementById("map").append(text);
  await text.animate({ translate: ["-50% -100%", "-50% -300%"], opacity: [1, 1, 0] }, duration).finished;
  text.remove();
}
