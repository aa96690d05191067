// Reads what is typed in a token's bar or elevation with our number reader, and hands Foundry the result.
// Foundry's own reader does not accept a decimal comma.

import { t, tell } from "../core/i18n.mjs";
import { lookUp } from "../core/lookup.mjs";
import { isElement } from "../core/markup.mjs";
import { warn } from "../core/notify.mjs";
import { actorTypeOf, isPlayable } from "../core/registry.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import { asTyped, mistakeOf, parseNumber, withinBounds } from "./forms/numbers.mjs";

/**
 * The limits of an elevation, in the scene's unit. Even in miles, they are within what the rules can measure.
 */
const ELEVATIONS = { min: -500_000, max: 500_000 };

/**
 * @param {string} text
 * @param {{attribute: string, value: number, max?: number}} bar
 * @param {Actor.Implementation} actor
 * @returns {string} The same number as Foundry reads it.
 * @throws {import("../core/i18n.mjs").Refusal}
 */
function forFoundry(text, bar, actor) {
  const field = t(actorTypeOf(actor)?.barNames?.[bar.attribute] ?? "number.unnamed");
  const isPercent = /\d\s*%\s*$/.test(text);
  const { value, signed } = parseNumber(isPercent ? text.replace("%", "") : text, field, {
    step: isPercent ? "any" : 1,
  });
  const points = isPercent ? Math.round((value * (bar.max ?? Math.abs(bar.value))) / 100) : value;
  withinBounds(points, field, FIELDS.TypeInBar.value);
  return asTyped(points, signed);
}

/** @param {string} text */
function elevationForFoundry(text) {
  const field = t("number.elevation");
  const { value, signed } = parseNumber(text, field, { step: "any" });
  // Foundry does not read an exponent.
  return asTyped(Number(withinBounds(value, field, ELEVATIONS).toFixed(6)), signed);
}

/** @param {Event} event */
function readBar(event) {
  if (!isElement(event.target, "[name=bar1], [name=bar2], [name=elevation]")) return;
  const box = /** @type {HTMLInputElement} */ (event.target);
  const token = lookUp(String(/** @type {HTMLElement} */ (event.currentTarget).dataset.epShows));
  const isElevation = box.name === "elevation";
  const bar = !isElevation && isPlayable(token?.actor) && token.getBarAttribute(box.name);
  if (!isElevation && !bar) return;
  const mistake = mistakeOf(
    () => (box.value = bar ? forFoundry(box.value, bar, token.actor) : elevationForFoundry(box.value)),
  );
  if (!mistake) return;
  event.stopImmediatePropagation();
  warn(tell(mistake.phrase));
  box.value = box.defaultValue;
}

/** @param {HTMLElement} hud Already given to `preserveInput`, with its token's UUID. */
export const readBars = (hud) => hud.addEventListener("change", readBar, true);
