// Finds the place on screen where one of our panels hides the least.

/** @typedef {{left: number, top: number, width: number, height: number}} Box In pixels of the screen. */

/** What a panel should leave in sight: Foundry's windows and bars, and our own. */
const IN_THE_WAY =
  ".application, #sidebar, #scene-controls button, #hotbar, #players, #epbridge-light .ep-pill, #epbridge-prompts";
/** What its user is in the middle of, which counts many times over. */
const IN_USE = ".ep-dialog, .ep-hud-panel, #token-hud, #token-hud .col";
const IN_USE_WEIGHT = 20;

/**
 * The area that two boxes share.
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  const width = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left);
  const height = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top);
  return Math.max(0, width) * Math.max(0, height);
}

/** @param {Element} element */
export const boxOf = (element) => element.getBoundingClientRect();

/** @returns {Box[]} Those of the tokens that this user sees on the map. */
export const tokenBoxes = () =>
  (canvas.ready ? (canvas.tokens?.placeables ?? []) : [])
    .filter(({ visible }) => visible)
    .map(({ center, document: { x, y } }) => {
      const [corner, middle] = [{ x, y }, center].map((point) => canvas.clientCoordinatesFromCanvas(point));
      return {
        left: corner.x,
        top: corner.y,
        width: 2 * (middle.x - corner.x),
        height: 2 * (middle.y - corner.y),
      };
    });

/**
 * @param {Element} one
 * @param {Element} other
 */
export const covers = (one, other) => overlap(boxOf(one), boxOf(other)) > 0;

/** Where the map ends, and the sidebar begins. */
export const rightOfMap = () =>
  document.getElementById("sidebar")?.getBoundingClientRect().left ?? innerWidth;

/**
 * How much a panel would hide, or be hidden, in each of some places.
 * @param {HTMLElement} panel
 * @param {{left: number, top: number}[]} places For its top left corner.
 * @param {Box[]} others More to leave in sight.
 */
export function costsOf(panel, places, others) {
  const { width, height } = boxOf(panel);
  const screen = { left: 0, top: 0, width: innerWidth, height: innerHeight };
  const boxes = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].filter((each) => !each.contains(panel)).map(boxOf);
  const [inTheWay, inUse] = [[...boxes(IN_THE_WAY), ...others], boxes(IN_USE)];
  return places.map((place) => {
    const box = { ...place, width, height };
    const covered = (/** @type {Box[]} */ all) => all.reduce((sum, each) => sum + overlap(box, each), 0);
    const outside = width * height - overlap(box, screen);
    return Math.round(covered(inTheWay) + IN_USE_WEIGHT * (covered(inUse) + 2 * outside));
  });
}

/** @param {number[]} costs */
export const cheapest = (costs) => costs.indexOf(Math.min(...costs));
