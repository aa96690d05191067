// Which actions need their targets to be visible on the user's map.

import { NEEDS_SIGHT, SIGHT_WAIVED } from "../../../../game-data/eclipse-phase.mjs";
import { fitsAny } from "../../../core/patterns.mjs";

/** @type {import("../../../core/registry.mjs").Sight} */
export const sight = {
  isNeeded: (action) => fitsAny(action, NEEDS_SIGHT),
  isWaived: (action) => fitsAny(action, SIGHT_WAIVED),
};
