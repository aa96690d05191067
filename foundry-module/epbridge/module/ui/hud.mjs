// Extends a token's HUD: first with what all our games share, then with its actor type's own buttons.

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
