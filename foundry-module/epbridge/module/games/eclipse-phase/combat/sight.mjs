// Which actions need their targets to be drawn on the user's map.

/** The actions whose cards, previews and refusals say how far away their targets are. */
const MEASURING = ["ep.attack", "ep.sleight"];

/** @type {import("../../../core/registry.mjs").Sight} */
export const sight = {
  isNeeded: ({ type }) => MEASURING.includes(type),

  isWaived(action) {
    if (action.type !== "ep.attack") return false;
    const { indirect, cover, visibility } = action.situation ?? {};
    return Boolean(indirect) || cover === "hidden" || visibility === "located" || visibility === "blind";
  },
};
