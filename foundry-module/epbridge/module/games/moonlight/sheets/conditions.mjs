// The list of conditions on a sheet and in the token HUD, and what its buttons do.

import { TRACKS } from "../../../../game-data/moonlight.mjs";
import { currentMode } from "../../../core/compat.mjs";
import { t, tell } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { html, isElement } from "../../../core/markup.mjs";
import { warn } from "../../../core/notify.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { act } from "../../../net/requests.mjs";
import { takeNumber } from "../../../ui/forms/boxes.mjs";
import { numberBox } from "../../../ui/forms/controls.mjs";
import { launch } from "../../../ui/launch.mjs";
import { sends } from "../../../ui/pending.mjs";
import { MOONLIGHT, isA, ownCharacter, sheetOf } from "../actors.mjs";
import { RecoveryDialog } from "../dialogs/condition-dialogs.mjs";
import { labelOf, rowsOf } from "../tables/tables.mjs";

/**
 * @param {Actor.Implementation} patient
 * @param {string} condition
 */
const controlFor = (patient, condition) => `${patient.uuid} ${condition}`;

/** @type {Map<string, string>} An infection's penalty is stored nowhere until "+" is pressed. */
const typedPenalties = new Map();

/**
 * Keep what is typed beside an infection through redraws, and let Enter inflict it.
 * @param {HTMLElement} element
 */
export function watchPenaltyBoxes(element) {
  element.addEventListener("input", ({ target }) => {
    if (isElement(target, "[data-n]"))
      typedPenalties.set(String(target.dataset.n), /** @type {HTMLInputElement} */ (target).value);
  });
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !isElement(event.target, "[data-n]")) return;
    event.preventDefault();
    if (!event.repeat) event.target.closest("li")?.querySelector("button")?.click();
  });
}

/**
 * @param {string} control
 * @param {string} press
 * @param {string} name
 * @param {string} [face]
 */
const button = (control, press, name, face) =>
  html`<button type="button" data-key="${press}" data-action="condition" ${sends(control)}
  aria-label="${t(`ml.condition.press.${press}`, { name })}" title="${t(`ml.condition.press.${press}`, { name })}">${face ?? t(`ml.condition.${press}`)}</button>`;

/**
 * @param {Actor.Implementation} patient
 * @param {Wire.ActiveConditionRow} held
 * @param {boolean} ruling Whether to add the GM's buttons.
 */
export function ailmentView(patient, { key, name, penalty, recovery }, ruling) {
  const [label, control] = [tell(name), controlFor(patient, key)];
  return html`<li class="ml-ailment ml-held" data-key="${key}">
    <span>${label} ${penalty !== null && html`<b>−${penalty}</b>`}</span>
    <div>${recovery && button(control, "recover", label, t("ml.condition.recover", { rung: recovery }))}
      ${ruling && [button(control, "aggravate", label, "+"), button(control, "clear", label, "×")]}</div></li>`;
}

/**
 * The GM gets every row of the tables, and others only what the actor suffers.
 * @param {Actor.Implementation} actor
 */
export function conditionsView(actor) {
  const tracks = /** @type {Record<string, string[]>} */ (TRACKS)[actor.type];
  const [held, { isGM }] = [sheetOf(actor).derived.conditions, game.user];
  /** @param {[string, Required<Wire.ConditionRow>]} entry */
  function rowView([key, { name, variable }]) {
    const own = held.find((each) => each.key === key);
    if (own) return [ailmentView(actor, own, isGM)];
    const n =
      variable &&
      numberBox(
        html`data-n="${controlFor(actor, key)}" required aria-label="${t("ml.condition.n")}" title="${t("ml.condition.n")}"`,
        typedPenalties.get(controlFor(actor, key)) ?? FIELDS.Inflict.n.initial,
        FIELDS.Inflict.n,
      );
    return isGM
      ? [
          html`<li class="ml-ailment" data-key="${key}"><span>${labelOf(name)}</span>${n}${button(controlFor(actor, key), "inflict", labelOf(name), "+")}</li>`,
        ]
      : [];
  }
  return html`${tracks.map((track) => {
    const rows = Object.entries(rowsOf("conditions"))
      .filter(([, row]) => row.track === track)
      .flatMap(rowView);
    const name = t(`ml.track.${track}`);
    return (
      rows.length > 0 &&
      html`<ul class="ml-ailments" data-key="${track}" aria-label="${name}"><li class="ep-hint">${name}</li>${rows}</ul>`
    );
  })}`;
}

/**
 * @param {MouseEvent} event
 * @param {Actor.Implementation} patient
 * @param {{healer?: Actor.Implementation, others?: Actor.Implementation[]}} [company] `others` get the GM's
 *   ruling too.
 */
export function pressCondition(event, patient, { healer, others = [] } = {}) {
  const pressed = /** @type {HTMLElement} */ (event.target).closest("button");
  const [press, row] = [pressed?.dataset.key, pressed?.closest("li")];
  if (!press || !row) return;
  const condition = String(row.dataset.key);
  const [mode, control] = [currentMode(), controlFor(patient, condition)];
  if (press !== "recover") {
    const box = row.querySelector("input");
    typedPenalties.delete(control);
    const n = box ? takeNumber(box) : FIELDS.Inflict.n.initial;
    if (!n) return;
    const action = /** @type {const} */ ({ type: "ml.inflict", condition, n, clear: press === "clear" });
    const actors = [...new Set([patient, ...(press === "clear" ? [] : others)])].map(referenceTo);
    return act({ type: "act", action, actors, mode }, control);
  }
  const roller = healer ?? (isA(patient, MOONLIGHT) ? patient : ownCharacter());
  if (!roller) return warn(t("ml.select_someone"));
  if (event.shiftKey)
    return RecoveryDialog.openFor(roller, { type: "ml.recover", condition, patient: referenceTo(patient) });
  const [actors, targets] = [[referenceTo(roller)], [referenceTo(patient)]];
  return launch({ action: { type: "ml.recover", condition }, actors, targets, mode }, control);
}
