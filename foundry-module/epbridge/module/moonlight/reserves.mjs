// A Reserve is stored whole, beside its losses. Bars and sheets show, and take, what is left.

import { MOONLIGHT, isA, sheetOf } from "./actors.mjs";

/** @typedef {Pick<ReturnType<typeof sheetOf>, "reserve" | "conflict" | "losses">} Stored */

/** @param {Stored} stored */
const lost = ({ conflict, losses }) =>
  Object.values(losses).reduce((sum, loss) => sum + (loss.conflict === conflict ? loss.points : 0), 0);

/** @param {Stored} stored */
export const reserveLeft = (stored) => Math.max(0, stored.reserve.value - lost(stored));

export function storeTypedReserves() {
  Hooks.on("modifyTokenAttribute", (_typed, updates, actor) => {
    const [changes, path] = [/** @type {Record<string, number>} */ (updates), "system.reserve.value"];
    if (isA(actor, MOONLIGHT) && path in changes) changes[path] += lost(sheetOf(actor));
  });
}
