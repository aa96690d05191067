// The buttons that start what is neither a plain test nor an attack: on the sheet, and sleights under the HUD.

import { NETWORKS, stored } from "../../documents/character.mjs";
import { isPending, referenceTo } from "../../table/requests.mjs";
import { t, tell } from "../../words.mjs";
import { launch } from "../launch.mjs";
import { html } from "../markup.mjs";
import { targetsAgainst } from "../targets.mjs";
import { isRepeat } from "../window.mjs";
import { FavorDialog } from "./favor-dialog.mjs";
import { makeFork } from "./fork.mjs";
import { HackDialog, IntrudeDialog } from "./mesh-dialogs.mjs";
import { MindDialog } from "./mind-dialog.mjs";
import { ResleeveDialog } from "./resleeve-dialog.mjs";
import { SleightDialog } from "./sleight-dialog.mjs";
import { TreatDialog } from "./treat-dialog.mjs";

/** @import { Piece } from "../markup.mjs" */

/**
 * @param {Actor.Implementation} actor
 * @param {string} key
 */
const controlFor = (actor, key) => `${actor.uuid} deed ${key}`;

/**
 * @param {Actor.Implementation} actor
 * @param {Wire.Act["action"]} action
 * @param {string} key
 * @param {boolean} aimed
 */
function atOnce(actor, action, key, aimed) {
  const targets = aimed ? targetsAgainst([actor]).map((token) => token.uuid) : [];
  return launch({ action, actors: [referenceTo(actor)], targets }, controlFor(actor, key));
}

/** @type {Record<string, (actor: Actor.Implementation, of: string, withOptions: boolean) => unknown>} */
const DEEDS = {
  treat: (actor, _, withOptions) =>
    withOptions
      ? TreatDialog.openFor(actor, { type: "ep.treat" })
      : atOnce(actor, { type: "ep.treat" }, "treat", true),
  sleight(actor, sleight, withOptions) {
    const action = /** @type {const} */ ({ type: "ep.sleight", sleight });
    const aimed = Boolean(stored(actor).derived.sleights.find(({ key }) => key === sleight)?.aimed);
    return withOptions ? SleightDialog.openFor(actor, action) : atOnce(actor, action, sleight, aimed);
  },
  mind: (actor) => MindDialog.openFor(actor, { type: "ep.therapy" }),
  intrude: (actor) => IntrudeDialog.openFor(actor, { type: "ep.intrude" }),
  hack: (actor, intrusion) => HackDialog.openFor(actor, { type: "ep.hack", intrusion }),
  favor: (actor, network) => FavorDialog.openFor(actor, { type: "ep.favor", network }),
  resleeve: (actor, morph) => ResleeveDialog.open(actor, morph),
  back_up: (actor) => atOnce(actor, { type: "ep.back_up" }, "back_up", false),
  fork: makeFork,
};

/**
 * @param {Actor.Implementation} actor
 * @param {MouseEvent} event Any click within something that holds these buttons.
 */
export function onDeedClick(actor, event) {
  const {
    deed,
    of = "",
    options,
  } = /** @type {HTMLElement} */ (event.target).closest("button")?.dataset ?? {};
  if (deed && !isRepeat(event)) DEEDS[deed](actor, of, event.shiftKey || options !== undefined);
}

/**
 * @param {string} deed
 * @param {string} of
 * @param {string} name
 */
const optionsButton = (deed, of, name) =>
  html`<button type="button" class="ep-options" data-deed="${deed}" data-of="${of}" data-options
    aria-label="${t("attack.options", { name })}" title="${t("attack.options", { name })}">…</button>`;

/** @param {Actor.Implementation} actor */
export function sleightList(actor) {
  const rows = stored(actor).derived.sleights.map(({ key, summary }) => {
    const name = actor.items.get(key)?.name;
    return (
      name &&
      html`<li data-key="${key}"><button type="button" class="ep-weapon ep-sleight" data-deed="sleight" data-of="${key}"
        title="${tell(summary)}" aria-disabled="${String(isPending(controlFor(actor, key)))}">
        <span>${name}</span> <small aria-hidden="true">${tell(summary)}</small></button>${optionsButton("sleight", key, name)}</li>`
    );
  });
  return (
    rows.length > 0 &&
    html`<ul class="ep-weapons" data-key="sleights" aria-label="${t("psi.sleights")}">${rows}</ul>`
  );
}

/** @param {Actor.Implementation} actor */
export function deedList(actor) {
  const { rep, derived } = stored(actor);
  const button = (
    /** @type {string} */ deed,
    /** @type {Piece} */ face,
    /** @type {string} */ title,
    of = "",
  ) => html`<button type="button" data-deed="${deed}" data-of="${of}" title="${title}">${face}</button>`;
  const networks = NETWORKS.filter((key) => rep[key]);
  return html`<ul class="ep-deeds">
    <li data-key="treat">${button("treat", t("heal.title"), t("heal.hint"))}${optionsButton("treat", "", t("heal.title"))}</li>
    <li data-key="mind">${button("mind", t("mind.open"), t("mind.kinds"))}</li>
    <li data-key="intrude">${button("intrude", t("mesh.open"), t("mesh.intrusion"))}</li>
    ${derived.intrusions.map(({ key, system, status }) => {
      const face = html`${system} <b>${t(`mesh.status.${status}`)}</b>`;
      return html`<li data-key="${key}" data-status="${status}">${button("hack", face, t(`mesh.meaning.${status}`), key)}</li>`;
    })}
    ${networks.map((key) => html`<li data-key="${key}">${button("favor", html`${t(`rep.${key}`)} <b>${rep[key]}</b>`, t("favor.title"), key)}</li>`)}
    ${networks.length === 0 && html`<li data-key="favor">${button("favor", t("favor.open"), t("favor.title"))}</li>`}
  </ul>`;
}
