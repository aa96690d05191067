// Models the tour that greets a GM in a new world. It covers the screen until it is left.

import { h } from "../core/html.mjs";
import { strict } from "../core/strict.mjs";

export const Tour = { activeTour: null };

export function startTour() {
  const overlay = h("div.tour-overlay", { style: { position: "fixed", inset: "0", zIndex: "10000" } });
  document.body.append(overlay);
  Tour.activeTour = strict("Tour.activeTour", {
    exit() {
      overlay.remove();
      Tour.activeTour = null;
    },
  });
}
