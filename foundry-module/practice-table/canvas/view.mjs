/**
 * Decides which part of the scene is on screen. The scene is fitted to the window until the user pans or
 * zooms.
 */

import { instances } from "../applications/application.mjs";
import { ActorSheetV2 } from "../applications/sheets.mjs";

const PADDING = { top: 46, side: 16, bottom: 12 };
const SCALES = { least: 0.05, most: 3 };

const board = document.getElementById("board");
const map = document.getElementById("map");

/** Where the scene's origin is on the board, and how many screen pixels one scene pixel takes. */
let view = { left: 0, top: 0, scale: 1 };
let shown = null;
let movedByUser = false;

/** @typedef {{x: number, y: number}} Point */

/**
 * @param {Point} client
 * @returns {Point}
 */
export function canvasCoordinatesFromClient({ x, y }) {
  const { left, top } = map.getBoundingClientRect();
  return { x: (x - left) / view.scale, y: (y - top) / view.scale };
}

/**
 * @param {Point} point
 * @returns {Point}
 */
export function clientCoordinatesFromCanvas({ x, y }) {
  const { left, top } = map.getBoundingClientRect();
  return { x: left + x * view.scale, y: top + y * view.scale };
}

function show(next) {
  if (Object.keys(view).every((key) => view[key] === next[key])) return;
  const { left, top, scale } = (view = next);
  map.style.setProperty("--px", `${scale}px`);
  Object.assign(map.style, { left: `${left}px`, top: `${top}px` });
  const centre = canvasCoordinatesFromClient({ x: board.clientWidth / 2, y: board.clientHeight / 2 });
  Hooks.callAll("canvasPan", canvas, { ...centre, scale });
}

/**
 * @param {number} dx
 * @param {number} dy In screen pixels.
 */
export function pan(dx, dy) {
  movedByUser = true;
  show({ ...view, left: view.left + dx, top: view.top + dy });
}

/**
 * @param {number} factor
 * @param {Point} client The point of the screen that stays still.
 */
export function zoom(factor, client) {
  movedByUser = true;
  const { x, y } = canvasCoordinatesFromClient(client);
  const scale = Math.max(SCALES.least, Math.min(view.scale * factor, SCALES.most));
  show({ left: client.x - x * scale, top: client.y - y * scale, scale });
}

/** The stretch of the scene, from left to right, that holds the tokens this user sees. */
function occupied() {
  const { width, grid } = canvas.scene;
  const seen = canvas.tokens.placeables.filter(({ visible }) => visible);
  if (!seen.length) return [0, width];
  const edges = seen.flatMap(({ document }) => [document.x, document.x + document.getSize().width]);
  return [
    Math.max(0, Math.min(...edges) - grid.size / 2),
    Math.min(width, Math.max(...edges) + grid.size / 2),
  ];
}

/** Fit the scene in the largest space that open actor sheets leave, until the user moves it. */
export function fit() {
  if (shown !== canvas.scene) [shown, movedByUser] = [canvas.scene, false];
  if (!shown || movedByUser) return;
  const { width, height } = shown;
  const whole = { left: 0, top: PADDING.top, right: board.clientWidth, bottom: board.clientHeight };
  const scaleIn = ({ left, top, right, bottom }, span = width) =>
    Math.min((right - left - 2 * PADDING.side) / span, (bottom - top - PADDING.bottom) / height);
  let area = whole;
  for (const sheet of [...instances.values()].filter((app) => app instanceof ActorSheetV2)) {
    const box = sheet.element.getBoundingClientRect();
    const sides = [
      { ...area, left: Math.max(area.left, box.right) },
      { ...area, right: Math.min(area.right, box.left) },
      { ...area, top: Math.max(area.top, box.bottom) },
      { ...area, bottom: Math.min(area.bottom, box.top) },
    ];
    const best = sides.reduce((a, b) => (scaleIn(b) > scaleIn(a) ? b : a));
    if (scaleIn(best) > scaleIn(whole) / 4) area = best;
  }
  // A wide scene would be a thin strip on an upright screen, so its empty ends are left off.
  const [from, to] = area === whole && whole.bottom > whole.right ? occupied() : [0, width];
  const scale = scaleIn(area, Math.max(to - from, width / 2));
  const spare = area.right - area.left - width * scale;
  const centred = (area.left + area.right - (from + to) * scale) / 2;
  const left =
    spare > 0 ? area.left + spare / 2 : Math.max(spare - PADDING.side, Math.min(centred, PADDING.side));
  show({ left, top: (area.top + area.bottom - PADDING.bottom - height * scale) / 2, scale });
}
