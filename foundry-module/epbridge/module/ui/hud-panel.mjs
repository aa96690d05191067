// Our panel beside a token's HUD. It goes on whichever side leaves Foundry's own controls in reach.

import { boxOf, cheapest, costsOf, rightOfMap } from "./screen-space.mjs";

const GAP = 8;

/**
 * The box round all of the HUD's own controls.
 * @param {HTMLElement} hud
 */
function extentOf(hud) {
  const boxes = [hud, ...hud.querySelectorAll(".col, .col > :not(.palette)")]
    .map(boxOf)
    .filter(({ width }) => width > 0);
  return {
    left: Math.min(...boxes.map(({ left }) => left)) - GAP,
    top: Math.min(...boxes.map(({ top }) => top)) - GAP,
    right: Math.max(...boxes.map(({ right }) => right)) + GAP,
    bottom: Math.max(...boxes.map(({ bottom }) => bottom)) + GAP,
  };
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} hud
 */
function place(panel, hud) {
  const [around, origin] = [extentOf(hud), boxOf(hud)];
  const { width, height } = boxOf(panel);
  const centred = Math.max(
    GAP,
    Math.min((around.left + around.right - width) / 2, rightOfMap() - width - GAP),
  );
  const level = Math.max(GAP, Math.min(around.top, innerHeight - height - GAP));
  const sides = [
    { left: centred, top: around.bottom },
    { left: centred, top: around.top - height },
    { left: around.left - width, top: level },
    { left: around.right, top: level },
  ];
  const { left, top } =
    sides[cheapest(costsOf(panel, sides, [...hud.querySelectorAll(".palette")].map(boxOf)))];
  // Foundry scales the HUD with the map.
  const scale = width / panel.offsetWidth;
  panel.style.left = `${(left - origin.left) / scale}px`;
  panel.style.top = `${(top - origin.top) / scale}px`;
}

/**
 * Adds an empty panel to a HUD.
 * @param {HTMLElement} hud
 * @param {string} className
 */
export function addPanel(hud, className) {
  const panel = Object.assign(document.createElement("div"), {
    className: `epbridge themed theme-dark ep-hud-panel ${className}`,
  });
  hud.append(panel);
  // The observer first reports before the next paint, by when Foundry has placed the HUD.
  const sizes = new ResizeObserver(() => (panel.isConnected ? place(panel, hud) : sizes.disconnect()));
  for (const each of [panel, ...hud.querySelectorAll(".palette")]) sizes.observe(each);
  return panel;
}
