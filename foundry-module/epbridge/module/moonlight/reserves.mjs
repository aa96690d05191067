// A Reserve is stored whole, beside its losses. Bars and sheets show, and take, what is left.

import { MOONLIGHT, isA, sheetOf } from "./actors.mjs";

/** @typedef {Pick<ReturnType<typeof sheetOf>, "reserve" | "conflict" | "losses">} Stored */

/** @param {Stored} stored */
const lost = ({ conflict, losses }) =>
  Object.values(losses).reduce((sum, loss) => sum + (loss.conflict === conflict ? loss.points : 0), 0);

/** @param {Stored} stored */
export const reserveLeft = (stored) => Math.max(0, stored.reserve.value - lost(stored));

/**
 * @param {Actor.Implementation} actor
 * @param {number} left
 */
export function typeReserve(actor, left) {
  const stored = sheetOf(actor);
  const value = Math.min(Math.max(0, Math.round(left)), stored.reserve.max) + lost(stored);
  return actor.update(/** @type {Record<string, unknown>} */ ({ "system.reserve.value": value }));
}

/** @param {typeof Actor} Base */
export const withReserveBar = (Base) =>
  class extends Base {
    /**
     * @override
     * @param {string} attribute
     * @param {number} value
     * @returns {Promise<any>}
     */
    async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
      if (attribute !== "reserve" || !isA(this, MOONLIGHT))
        return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
      return typeReserve(this, value + (isDelta ? reserveLeft(sheetOf(this)) : 0));
    }
  };
