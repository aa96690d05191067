// Reads and writes what is left of a character's Reserve, for the token's bar and the sheets.
//
// It is stored in pieces, so that any card can be undone: `reserves` has an entry for each roll, and release
// 0.1.0 used `reserve` and `losses` instead. The bar must work with the bridge stopped, so this file adds the
// pieces up as `MoonlightSheet.reserve_left` does in Python. A test keeps the two in agreement.

import { CLOSED } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { warn } from "../../../core/notify.mjs";
import { MOONLIGHT, isA, sheetOf, shownName } from "../actors.mjs";

/** @typedef {Pick<ReturnType<typeof sheetOf>, "reserve" | "conflict" | "reserves" | "last_roll" | "losses">} Stored */

/** The changes that take a character out of their conflict. */
export const NO_RESERVE = {
  "system.conflict": "",
  "system.last_roll": "",
  "system.reserve.value": 0,
  "system.reserve.max": 0,
};

/**
 * The key of the entry that counts: the empty one that closing the conflict leaves, or else the last roll. A
 * Reserve that release 0.1.0 rolled has no entry.
 * @param {Stored} stored
 */
function presentRoll({ conflict, reserves, last_roll }) {
  const own = Object.keys(reserves).filter((key) => reserves[key].conflict === conflict);
  return own.find((key) => reserves[key].roll === CLOSED) ?? own.find((key) => key === last_roll);
}

/**
 * What is left, before it is kept between 0 and its maximum.
 * @param {Stored} stored
 */
function unbounded(stored) {
  const { reserve, conflict, reserves, losses } = stored;
  const { roll, value, max } = reserves[presentRoll(stored) ?? ""] ?? {
    roll: 0,
    value: reserve.max,
    max: reserve.max,
  };
  const own = Object.values(losses).filter((loss) => roll === 0 && loss.conflict === conflict);
  return { value: own.reduce((left, { points }) => left - points, value + reserve.value - reserve.max), max };
}

/** @param {Stored} stored */
export function reserveOf(stored) {
  const { value, max } = unbounded(stored);
  return { value: Math.max(0, Math.min(value, max)), max };
}

/**
 * The Reserve as a gauge. Rolling it, or closing its conflict, makes it another one, so neither scrolls.
 * @param {Actor.Implementation} actor
 * @returns {import("../../../core/registry.mjs").Gauge[]}
 */
export function reserveGauges(actor) {
  const stored = sheetOf(actor);
  const key = `${stored.conflict} ${presentRoll(stored)}`.replaceAll(".", " ");
  return [{ key, label: "ml.conflict.reserve", value: reserveOf(stored).value, kind: "body", isPool: true }];
}

/**
 * What is left of a character's last Reserve in a conflict, even if that has closed or they have left it.
 * @param {string} conflict Its UUID.
 * @param {Stored} stored
 * @returns {number | null} Null for a Reserve that release 0.1.0 rolled, which has no entry.
 */
export function leftIn(conflict, stored) {
  const rolls = Object.entries(stored.reserves).filter(
    ([, each]) => each.conflict === conflict && each.roll !== CLOSED,
  );
  if (rolls.length === 0 || stored.conflict !== conflict) return rolls.at(-1)?.[1].value ?? null;
  return reserveOf({ ...stored, reserves: Object.fromEntries(rolls) }).value;
}

/**
 * Sets what is left by hand. It changes the same stored number as an exchange does, so that undoing an
 * exchange keeps what was typed.
 * @param {Actor.Implementation} actor
 * @param {number} left
 */
export function typeReserve(actor, left) {
  const stored = sheetOf(actor);
  const [{ value, max }, key] = [unbounded(stored), presentRoll(stored)];
  if (!max) return warn(t("ml.conflict.no_reserve", { name: shownName(actor) }));
  const gain = Math.min(Math.max(0, Math.round(left)), max) - value;
  const [path, now] = key ? [`reserves.${key}`, stored.reserves[key]] : ["reserve", stored.reserve];
  return actor.update(
    /** @type {Record<string, unknown>} */ ({ [`system.${path}.value`]: now.value + gain }),
  );
}

/**
 * Extends the world's actor class so that typing in a token's Reserve bar works.
 * @param {typeof Actor} Base
 */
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
      return typeReserve(this, value + (isDelta ? reserveOf(sheetOf(this)).value : 0));
    }
  };
