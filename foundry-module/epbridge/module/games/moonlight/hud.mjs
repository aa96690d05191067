// The list of conditions beside a token's HUD.

import { t } from "../../core/i18n.mjs";
import { html, redraw } from "../../core/markup.mjs";
import { addPanel } from "../../ui/hud-panel.mjs";
import { isRepeat } from "../../ui/window.mjs";
import { selected } from "./actors.mjs";
import { conditionsView, pressCondition, watchPenaltyBoxes } from "./sheets/conditions.mjs";

/**
 * The conditions, with a warning if "+" would inflict one on several selected tokens. Both sides of a conflict
 * are often still selected.
 * @param {Actor.Implementation} actor
 */
function hudView(actor) {
  const count = new Set([actor, ...selected(actor.type)]).size;
  const reach =
    game.user.isGM &&
    count > 1 &&
    html`<p class="ep-warning">${t("ml.condition.reach", { tokens: count })}</p>`;
  return html`${reach}${conditionsView(actor)}`;
}

/** @type {{actor: Actor.Implementation, panel: HTMLElement} | undefined} */
let shown;

/** Redraws the open list, since Foundry does not always redraw its HUD when the actor changes. */
export function refreshHud() {
  if (shown?.panel.isConnected) redraw(shown.panel, hudView(shown.actor));
}

/**
 * @param {TokenDocument.Implementation} token
 * @param {HTMLElement} hud
 */
export function extendHud({ actor }, hud) {
  if (!actor) return;
  const panel = addPanel(hud, "ml-hud");
  panel.addEventListener("click", (event) => {
    // The HUD would take this button's action for one of its own.
    event.stopPropagation();
    if (!isRepeat(event)) pressCondition(event, actor, { others: selected(actor.type) });
  });
  // The HUD is a form, which would take this box for one of the token's own.
  panel.addEventListener("change", (event) => event.stopPropagation());
  watchPenaltyBoxes(panel);
  redraw(panel, hudView(actor));
  shown = { actor, panel };
}
