// Finds the place on screen where one of our panels hides the least.

/** @typedef {{left: number, top: number, width: number, height: number}} Box In pixels of the screen. */

/** What a panel should leave in sight: Foundry's windows and bars, and our own. */
const IN_THE_WAY = ".application, #sidebar, #hotbar, #players, #epbridge-light .ep-pill, #epbridge-prompts";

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

/**
 * @param {Element} one
 * @param {Element} other
 */
export const covers = (one, other) => overlap(one.getBoundingClientRect(), other.getBoundingClientRect()) > 0;

/** Where the map ends, and the sidebar begins. */
export const rightOfMap = () =>
  document.getElementById("sidebar")?.getBoundingClientRect().left ?? innerWidth;

/**
 * The place that is least covered or off screen. Of equal ones, the first.
 * @param {HTMLElement} panel
 * @param {{left: number, top: number}[]} places For its top left corner.
 * @param {Element[]} [others] More to leave in sight.
 */
export function clearestPlace(panel, places, others = []) {
  const { width, height } = panel.getBoundingClientRect();
  const screen = { left: 0, top: 0, width: innerWidth, height: innerHeight };
  const obstacles = [...document.querySelectorAll(IN_THE_WAY), ...others]
    .filter((each) => !each.contains(panel))
    .map((each) => each.getBoundingClientRect());
  const costs = places.map((place) => {
    const box = { ...place, width, height };
    const outside = width * height - overlap(box, screen);
    // What is off screen is worse than what is covered, since a window can be moved.
    return Math.round(obstacles.reduce((sum, each) => sum + overlap(box, each), 4 * outside));
  });
  return places[costs.indexOf(Math.min(...costs))];
}
