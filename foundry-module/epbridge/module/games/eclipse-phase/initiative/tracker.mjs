// What Foundry's tracker gains: the phase, each row's standing, and the buttons for delay, Moxie and ambush.

import { t, tell } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { warn } from "../../../core/notify.mjs";
import { isHiddenCombatant, isInsider, sightChanged } from "../../../core/visibility.mjs";
import { act } from "../../../net/requests.mjs";
import { isRepeat } from "../../../ui/window.mjs";
import { openAmbush } from "./ambush-dialog.mjs";
import { actsInSecret, step } from "./combat.mjs";
import { isOurs, progressOf, rowOf, uuidOf } from "./progress.mjs";

/** @import { Markup } from "../../../core/markup.mjs" */

/**
 * @param {Element | null} parent
 * @param {Markup} markup
 * @param {Record<string, () => unknown>} presses
 */
function append(parent, markup, presses) {
  parent?.insertAdjacentHTML("beforeend", markup.source);
  for (const button of parent?.lastElementChild?.querySelectorAll("button") ?? []) {
    button.addEventListener("click", (event) => {
      // A click on a row would also select its token and pan to it.
      event.stopPropagation();
      if (!isRepeat(event)) presses[String(button.dataset.press)]();
    });
  }
}

/**
 * @param {string} press
 * @param {string} [title]
 */
const button = (press, title = t(`tracker.about.${press}`)) =>
  html`<button type="button" data-press="${press}" title="${title}">${t(`tracker.${press}`)}</button>`;

/**
 * Whether this user may not know that it is in the fight.
 * @param {Combatant.Implementation | undefined} combatant
 */
const isUnknown = (combatant) =>
  combatant !== undefined &&
  isHiddenCombatant(combatant) &&
  !isInsider({ uuid: combatant.actor?.uuid ?? "" });

/**
 * Whether to show the phase's number and who acts in it. Both would give away a hidden combatant's Speed.
 * @param {Combat.Implementation} combat
 */
const showsPhase = (combat) => !isUnknown(combat.combatants.get(progressOf(combat).now?.acting ?? ""));

/**
 * @param {Combat.Implementation} combat
 * @param {Combatant.Implementation} combatant
 * @param {HTMLElement} element
 */
function extendRow(combat, combatant, element) {
  const [row, id, uuid] = [rowOf(combatant), String(combatant.id), uuidOf(combatant)];
  if (!row) return;
  element.dataset.epStanding = combat.started && showsPhase(combat) ? row.standing : "waiting";
  const { isOwner } = combatant;
  const { turn = 0, phase = 0 } = row.moxie ?? {};
  const delaying = progressOf(combat).now?.delaying?.includes(id);
  const tags = [...row.tags, ...((game.user.isGM && row.gm_tags) || [])];
  const markup = html`<div class="epbridge ep-tracker-row">
    ${tags.map((tag) => html`<span class="ep-tag">${tell(tag)}</span> `)}
    ${isOwner && row.standing === "acting" && button("delay")}
    ${isOwner && delaying && button("interrupt")}
    ${isOwner && row.moxie && button("go_first", t("initiative.go_first", { turn, phase }))}</div>`;
  append(element.querySelector(".token-name"), markup, {
    delay: () => step(combat, "delay"),
    interrupt: () => step(combat, "interrupt", id),
    go_first() {
      if (!uuid) return warn(t("refusal.gone"));
      /** @type {Wire.GoFirst} */
      const action = { type: "ep.go_first", combat: String(combat.id), turn, phase };
      const mode = actsInSecret(combatant) ? "secret" : "public";
      return act({ type: "act", action, actors: [uuid], mode }, `${id} go first`);
    },
  });
}

/** @param {Combat.Implementation} combat */
function heading(combat) {
  const { turn = 0, phase = 1 } = progressOf(combat).now ?? {};
  if (turn === 0) return game.user.isGM && button("ambush");
  if (!showsPhase(combat)) return html`<strong>${t("tracker.turn", { turn })}</strong>`;
  const hint = combat.combatant?.isOwner && rowOf(combat.combatant)?.hint;
  return html`<strong>${t(phase === 0 ? "tracker.free_phase" : "tracker.phase", { turn, phase })}
    ${hint && html`<span class="ep-hint" role="img" aria-label="${tell(hint)}" title="${tell(hint)}">(?)</span>`}</strong>`;
}

/**
 * @param {{viewed: Combat.Implementation | null}} tracker
 * @param {HTMLElement} element
 */
export function extendTracker({ viewed: combat }, element) {
  // Foundry may redraw one part of the tracker and keep the others.
  for (const old of element.querySelectorAll(".ep-tracker-head, .ep-tracker-row")) old.remove();
  if (!combat || !isOurs(combat)) return;
  const head = html`<div class="epbridge ep-tracker-head">${heading(combat)}</div>`;
  append(element.querySelector(".combat-tracker-header"), head, { ambush: () => openAmbush(combat) });
  for (const row of element.querySelectorAll("li")) {
    const combatant = combat.combatants.get(row.dataset.combatantId ?? "");
    // Foundry leaves out a hidden combatant, but not one whose token was hidden after it joined.
    if (isUnknown(combatant)) row.remove();
    else if (combatant) extendRow(combat, combatant, row);
  }
}

export function watchTracker() {
  sightChanged.listen(() => game.combat && ui.combat?.render());
}
