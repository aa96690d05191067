/** Draws a window's frame, places it on screen, and lets the user drag and resize it. */

import { announce } from "../core/events.mjs";
import { h } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { iconButton } from "../screen/icons.mjs";

const MARGIN = 8;
const CONTROLS_WIDTH = 48;

/** @returns {number} The width of the screen to the left of the sidebar. */
function stageWidth() {
  return document.getElementById("stage").clientWidth;
}

/**
 * Call `onMove` with the distance travelled for as long as a press on the handle lasts.
 * @param {HTMLElement} handle
 * @param {() => (dx: number, dy: number) => void} begin Returns `onMove`.
 */
function draggable(handle, begin) {
  handle.addEventListener("pointerdown", (press) => {
    if (press.button !== 0 || press.target.closest("button")) return;
    const onMove = begin();
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = (event) => onMove(event.clientX - press.clientX, event.clientY - press.clientY);
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      announce("windows");
    };
  });
}

/**
 * Fill an application's element with a header, a content area and perhaps a resize handle.
 * @param {object} app
 * @param {HTMLElement} element
 * @returns {Record<string, HTMLElement | undefined>} The parts, as `ApplicationV2#window` gives them.
 */
export function buildFrame(app, element) {
  const { resizable, contentTag, contentClasses } = app.options.window;
  const title = h("h1.window-title", { id: `${app.id}-window-title` });
  const close = iconButton("close", t("Close"), { class: "header-control", "data-action": "close" });
  const header = h("header.window-header", {}, title, close);
  const content = h(`${contentTag}.window-content`, { class: contentClasses.join(" ") });
  const resize = resizable ? h("div.window-resize-handle") : undefined;
  element.setAttribute("aria-labelledby", title.id);
  element.append(...[header, content, resize].filter(Boolean));
  draggable(header, () => {
    const { left, top } = app.position;
    return (dx, dy) => app.setPosition({ left: left + dx, top: top + dy });
  });
  if (resize) {
    draggable(resize, () => {
      const { offsetWidth, offsetHeight } = element;
      return (dx, dy) => app.setPosition({ width: offsetWidth + dx, height: offsetHeight + dy });
    });
  }
  return { header, title, close, content, resize };
}

/**
 * Size and place a window, keeping it on screen. One with no place yet is centred. Its height is capped by the
 * style sheet, wherever its top is.
 * @param {HTMLElement} element
 * @param {{left?: number, top?: number, width: number | "auto", height: number | "auto"}} position
 * @returns {object} The position it really took.
 */
export function place(element, position) {
  const clamp = (value, most) => Math.max(0, Math.min(value, most));
  const { style } = element;
  for (const side of ["width", "height"])
    style[side] = position[side] === "auto" ? "" : `${position[side]}px`;
  const { offsetWidth: width, offsetHeight: height } = element;
  const left = clamp(position.left ?? (innerWidth - width) / 2, innerWidth - width);
  const top = clamp(position.top ?? (innerHeight - height) / 2, innerHeight - height);
  Object.assign(style, { left: `${left}px`, top: `${top}px` });
  return { ...position, left, top };
}

/**
 * Where an actor's sheet opens: at the left or at the bottom, whichever leaves more room for the map.
 * @param {number} width
 * @returns {{left: number, top: number}}
 */
export function corner(width) {
  const beside = stageWidth() - width > innerHeight / 2;
  return beside
    ? { left: CONTROLS_WIDTH, top: 48 }
    : { left: stageWidth() - width - MARGIN, top: innerHeight };
}
