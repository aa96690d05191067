// A Reserve is stored whole, beside its losses. Bars and sheets show, and take, what is left.

import { warn } from "../ui/notify.mjs";
import { t } from "../words.mjs";
import { MOONLIGHT, isA, sheetOf, shownName } from "./actors.mjs";

/** @typedef {Pick<ReturnType<typeof sheetOf>, "reserve" | "conflict" | "losses">} Stored */

/**
 * Those of the last Reserve rolled in the present conflict.
 * @param {Stored} stored
 */
function presentLosses({ conflict, losses }) {
  const own = Object.entries(losses).filter(([, loss]) => loss.conflict === conflict);
  const last = Math.max(...own.map(([, { roll }]) => roll ?? 0));
  return own.filter(([, { roll }]) => (roll ?? 0) === last);
}

/** @param {Stored} stored */
const balance = (stored) =>
  presentLosses(stored).reduce((left, [, { points }]) => left - points, stored.reserve.value);

/** @param {Stored} stored */
export const reserveLeft = (stored) => Math.max(0, Math.min(balance(stored), stored.reserve.max));

/**
 * It moves the same count as an exchange does, so that undoing one keeps what was typed.
 * @param {Actor.Implementation} actor
 * @param {number} left
 */
export function typeReserve(actor, left) {
  const stored = sheetOf(actor);
  if (!stored.reserve.max) return warn(t("ml.conflict.no_reserve", { name: shownName(actor) }));
  const gain = Math.min(Math.max(0, Math.round(left)), stored.reserve.max) - balance(stored);
  const [key, count] = presentLosses(stored).find(([, { roll }]) => typeof roll === "number") ?? [];
  /** @type {Record<string, unknown>} */
  const changes =
    count && gain <= count.points
      ? { [`system.losses.${key}.points`]: count.points - gain }
      : { "system.reserve.value": stored.reserve.value + gain };
  return actor.update(changes);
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
