// What every token's HUD gains, before its actor type adds buttons of its own.

import { actorTypeOf } from "../core/registry.mjs";
import { readBars } from "./bars.mjs";
import { preserveInput } from "./preserve-input.mjs";

/**
 * @param {foundry.applications.hud.TokenHUD.Any} hud
 * @param {HTMLElement} element
 */
export function extendHud({ document: token }, element) {
  if (!token) return;
  preserveInput(element, token.uuid);
  readBars(element);
  actorTypeOf(token.actor)?.extendHud?.(token, element);
}
