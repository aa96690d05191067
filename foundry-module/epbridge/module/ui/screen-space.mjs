// Finds the place on screen where one of our panels hides the least.

/** @typedef {{left: number, top: number, width: number, height: number}} Box In pixels of the screen. */

/** What a panel should leave in sight: Foundry's windows and bars, and our own. */
const IN_THE_WAY =
  ".application, #sidebar, #scene-controls button, #hotbar, #players, #epbridge-light .ep-pill, #epbridge-prompts, .ep-hud-panel, #token-hud .col";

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
 * The place that is least covered or off screen. Of equal ones, the first.
 * @param {HTMLElement} panel
 * @param {{left: number, top: number}[]} places For its top left corner.
 * @param {Box[]} [others] More to leave in sight.
 */
export function clearestPlace(panel, places, others = []) {
  const { width, height } = boxOf(panel);
  const screen = { left: 0, top: 0, width: innerWidth, height: innerHeight };
  const inTheWay = [...document.querySelectorAll(IN_THE_WAY)].filter((each) => !each.contains(panel));
  const obstacles = [...inTheWay.map(boxOf), ...others];
  const costs = places.map((place) => {
    const box = { ...place, width, height };
    const outside = width * height - overlap(box, screen);
    // What is off screen is worse than what is covered, since a window can be moved.
    return Math.round(obstacles.reduce((sum, each) => sum + overlap(box, each), 4 * outside));
  });
  return places[costs.indexOf(Math.min(...costs))];
}
