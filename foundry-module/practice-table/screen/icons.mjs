// The practice table's own icons, and buttons made of them.

import { h, svg } from "../core/html.mjs";

/** Each icon's SVG path, on a 24 by 24 grid. */
const PATHS = {
  actors: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4 21c0-8 16-8 16 0",
  area: "M3 12L18 4c4 5 4 11 0 16z",
  blind: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0M4 21L20 3",
  chat: "M3 4h18v12H11l-5 5v-5H3z",
  close: "M6 6l12 12M18 6L6 18",
  compendium: "M4 4h4v16H4zM8 7h4v13H8zM14 6l3.5-1L21 19l-3.5 1z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  die: "M4 4h16v16H4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  enlarge: "M14 4h6v6M20 4l-7 7M10 20H4v-6M4 20l7-7",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0M9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  first: "M18 5l-7 7 7 7M6 5v14",
  folder: "M3 5h7l2 3h9v11H3z",
  gm: "M4 19L3 7l5.5 5L12 4l3.5 8L21 7l-1 12z",
  items: "M3 8h18v12H3zM9 8V4h6v4",
  journal: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1c3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  last: "M6 5l7 7-7 7M18 5v14",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  next: "M9 5l7 7-7 7",
  previous: "M15 5l-7 7 7 7",
  public: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18",
  ruler: "M3 16L16 3l5 5L8 21zM8 11l2 2M12 7l2 2",
  select: "M5 3l14 8-6 2-3 7z",
  self: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  settings: "M4 6h16M4 12h16M4 18h16M9 3.5v5M16 9.5v5M8 15.5v5",
  skull: "M8 21v-4C1 13 4 3 12 3s11 10 4 14v4zM9 11v1M15 11v1M12 18v3",
  sort: "M12 3l9 5-9 5-9-5zM3 14l9 5 9-5",
  status: "M13 2L5 14h6l-1 8 9-13h-6z",
  swords: "M4 4l16 16M20 4L4 20M14 19l5-5M5 14l5 5",
  target: "M5 12a7 7 0 1 0 14 0a7 7 0 1 0-14 0M12 2v6M12 16v6M2 12h6M16 12h6",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  // Stand-ins for the Font Awesome icons that tools name.
  "fa-book": "M5 19V4h14v13H7a2 2 0 0 0 0 4h12M9 8h6",
  "fa-bullhorn": "M3 9h5l12-5v16L8 15H3zM8 15l2 6",
  "fa-burst": "M12 2l2 6 7-3-4 6 5 4-7 1v6l-4-5-6 4 2-7-5-4 7-1z",
  "fa-clapperboard": "M3 5h18v15H3zM3 10h18M7 10l3-5M14 10l3-5",
  "fa-file-import": "M7 9V3h9l4 4v14H7v-3M2 14h11M10 11l3 3-3 3",
  "fa-flag": "M5 21V4h14l-3 5 3 5H5",
  "fa-hand-fist": "M8 21v-4l-3-4V6h14v7l-3 4v4M9 6v4M14 6v4",
  "fa-hourglass-half": "M6 3h12M6 21h12M7 3c0 9 10 9 10 18M17 3C17 12 7 12 7 21",
};

/**
 * @param {keyof PATHS} name
 * @param {string} label The accessible name and the tooltip.
 * @param {Record<string, unknown>} [attributes]
 * @returns {HTMLButtonElement}
 */
export function iconButton(name, label, attributes = {}) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, [svg("path", { d: PATHS[name] })]);
  return h("button.icon-button", { "aria-label": label, title: label, ...attributes }, icon);
}
