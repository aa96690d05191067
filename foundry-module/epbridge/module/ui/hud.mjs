// Extends a token's HUD: first with what all our games share, then with its actor type's own buttons.

import { actorTypeOf } from "../core/registry.mjs";
import { readBars } from "./bars.mjs";
import { takeFocus } from "./focus.mjs";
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

/**
 * Opens the HUD of an actor's token for the keyboard, or its sheet if it has no token on this map.
 * @param {Actor.Implementation} actor
 * @param {string} [first] A selector for the control that gets the focus.
 */
export async function focusHud(actor, first = ".ep-hud-panel button") {
  const tokens = actor.getActiveTokens();
  const token = tokens.find(({ controlled }) => controlled) ?? tokens.at(0);
  /** @type {any} */
  const shown = token ? canvas.tokens?.hud : actor.sheet;
  if (token && !token.controlled) token.control();
  await (token ? shown.bind(token) : shown.render({ force: true }));
  takeFocus(shown.element, shown.element.querySelector(first), () => token && shown.close());
}
