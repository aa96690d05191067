// The status light at the top of every screen.

import { t, tell } from "../core/i18n.mjs";
import { html, redraw } from "../core/markup.mjs";
import { currentGame, toolsChanged } from "../core/registry.mjs";
import { rulesChanged } from "../core/settings.mjs";
import { presenceChanged } from "../net/presence.mjs";
import { requestsChanged, slowRequests } from "../net/requests.mjs";
import { link } from "../relay/link.mjs";
import { mayRelay } from "../relay/relay.mjs";
import { HistoryDialog } from "./history-dialog.mjs";
import { openPairing } from "./pairing-dialog.mjs";
import { preserveInput } from "./preserve-input.mjs";
import { boxOf, covers } from "./screen-space.mjs";
import { bridgeStatus } from "./status.mjs";
import { isRepeat } from "./window.mjs";

function tools() {
  const history = { key: "history", label: t("history.button"), run: HistoryDialog.open };
  return [...(currentGame()?.tools() ?? []), ...(game.user.isGM ? [history] : [])];
}

function lightView() {
  const { colour, label, remedy } = bridgeStatus();
  // A journal error turns the light red but leaves the buttons, since only another try can show that the
  // journal works again.
  const trouble = link.holdsLease && link.trouble;
  const waiting = slowRequests();
  const lamp = html`<span class="ep-lamp" data-colour="${trouble ? "red" : colour}"></span>
    <span>${trouble ? t("light.trouble") : label}</span>`;
  return html`<div class="ep-pill">
      ${mayRelay() ? html`<button type="button" data-open="pairing">${lamp}</button>` : html`<p>${lamp}</p>`}
      ${colour === "green" && tools().map(({ key, label }) => html`<button type="button" data-key="${key}" data-open="${key}">${label}</button>`)}
    </div>
    ${trouble && html`<p class="ep-remedy">${tell(trouble)}</p>`}
    ${remedy && html`<p class="ep-remedy">${remedy}</p>`}
    ${waiting > 0 && html`<p class="ep-waiting">${t(game.user.isGM ? "light.waiting_gm" : "light.waiting", { count: waiting })}</p>`}`;
}

/**
 * The light lies above every window. This moves down any whose title bar has a button under it.
 * @param {HTMLElement} light
 */
function uncoverWindows(light) {
  const pill = /** @type {HTMLElement} */ (light.firstElementChild);
  for (const button of document.querySelectorAll(".application > .window-header button")) {
    const { id } = /** @type {HTMLElement} */ (button.closest(".application"));
    if (covers(pill, button))
      foundry.applications.instances.get(id)?.setPosition({ top: boxOf(pill).bottom });
  }
}

export function showStatusLight() {
  const light = Object.assign(document.createElement("aside"), {
    id: "epbridge-light",
    className: "epbridge themed theme-dark",
  });
  light.setAttribute("role", "status");
  preserveInput(light);
  light.addEventListener("click", (event) => {
    const open = /** @type {HTMLElement} */ (event.target).closest("button")?.dataset.open;
    if (!open || isRepeat(event)) return;
    if (open === "pairing") openPairing();
    else
      tools()
        .find(({ key }) => key === open)
        ?.run();
  });
  const draw = () => redraw(light, lightView());
  for (const signal of [
    link.changed,
    link.troubled,
    presenceChanged,
    requestsChanged,
    rulesChanged,
    toolsChanged,
  ])
    signal.listen(draw);
  draw();
  document.body.append(light);
  const shareHeight = () => document.body.style.setProperty("--ep-light-height", `${light.offsetHeight}px`);
  new ResizeObserver(shareHeight).observe(light);
  // A window gets there by being dragged.
  document.addEventListener("pointerup", () => uncoverWindows(light), { capture: true });
}
