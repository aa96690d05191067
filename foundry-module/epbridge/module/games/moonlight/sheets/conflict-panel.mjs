import { RULINGS, SIDES, UNFINISHED } from "../../../../game-data/moonlight.mjs";
import { currentMode, deletion } from "../../../core/compat.mjs";
import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { html } from "../../../core/markup.mjs";
import { warn } from "../../../core/notify.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { act } from "../../../net/requests.mjs";
import { choicesOf, labelled, numberBox, picker } from "../../../ui/forms/controls.mjs";
import { at } from "../../../ui/forms/editing.mjs";
import { sends } from "../../../ui/pending.mjs";
import { conflictOf, isKnown, sheetOf, shownName } from "../actors.mjs";
import { skillChoices } from "../dialogs/draw-fields.mjs";
import { ExchangeDialog } from "../dialogs/exchange-dialog.mjs";
import {
  enlistSelected,
  isOut,
  needsReserve,
  participantsOf,
  usualSkillIn,
} from "../models/participants.mjs";
import { reserveOf } from "../models/reserves.mjs";
import { labelOf, rowsOf } from "../tables/tables.mjs";
import { MoonlightSheet, besideChat, link, onSingleClicks, shareButton, titleBox } from "./base-sheet.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */
/** @import { Participant } from "../models/participants.mjs" */

/** @type {Record<string, (this: ConflictPanel, target: HTMLElement) => unknown>} */
const PRESSES = {
  enlist() {
    const present = participantsOf(this.actor).map(({ actor }) => actor.uuid);
    const added = enlistSelected(present);
    return Object.keys(added).length > 0
      ? this.change({ "system.participants": added })
      : warn(t("ml.conflict.select"));
  },
  dismiss({ dataset }) {
    return this.change(deletion(["system", "participants", String(dataset.entry)]));
  },
  withdraw({ dataset: { entry = "" } }) {
    const ruling = isOut(this.actor, entry) ? RULINGS.bring_back : RULINGS.put_out;
    return this.change({ [`system.participants.${entry}`]: { ...ruling } });
  },
  reserves() {
    const actors = participantsOf(this.actor)
      .filter(needsReserve)
      .map(({ actor }) => referenceTo(actor));
    return act(
      {
        type: "act",
        action: { type: "ml.reserves" },
        actors,
        targets: [this.actor.uuid],
        mode: currentMode(),
      },
      this.id,
    );
  },
  exchange({ dataset }) {
    const actor = find(String(dataset.key))?.actor;
    return actor && ExchangeDialog.openFor(actor, { type: "ml.exchange", conflict: this.actor.uuid });
  },
  finish() {
    const targets = participantsOf(this.actor).map(({ actor }) => actor.uuid);
    return act(
      { type: "act", action: { type: "ml.close" }, actors: [this.actor.uuid], targets, mode: currentMode() },
      this.id,
    );
  },
};

/**
 * @param {Participant} participant
 * @param {Actor.Implementation} conflict
 */
const substitutePicker = ({ key, actor, skill }, conflict) =>
  picker(
    at(`system.participants.${key}.skill`, { label: t("ml.skill") }),
    skill,
    skillChoices(actor, usualSkillIn(conflict)),
  );

/**
 * @param {Participant} participant
 * @param {Actor.Implementation} conflict
 */
function musterView(participant, conflict) {
  const { key, actor, side, typed } = participant;
  /** @type {(name: string, label: string) => import("../../../core/markup.mjs").Markup} */
  const bound = (name, label) =>
    at(`system.participants.${key}.${name}`, { label, optional: name === "typed" });
  return html`<div class="ep-row">
    ${picker(bound("side", t("ml.conflict.side.label")), side, choicesOf("ml.conflict.side", SIDES))}
    ${substitutePicker(participant, conflict)}
    ${numberBox(bound("typed", t("ml.conflict.reserve")), typed, FIELDS.Participant.typed, t("ml.conflict.rolled"))}
    <button type="button" data-action="dismiss" data-entry="${key}" aria-label="${t("ml.remove", { name: shownName(actor) })}">×</button></div>`;
}

/**
 * @param {string} key
 * @param {string} name
 * @param {boolean} out
 */
function withdrawButton(key, name, out) {
  const label = t(out ? "ml.conflict.bring_back" : "ml.conflict.put_out", { name });
  return html`<button type="button" data-action="withdraw" data-entry="${key}" aria-label="${label}"
    title="${label}">${out ? "↺" : "⚑"}</button>`;
}

/**
 * @param {Participant} participant
 * @param {Actor.Implementation} conflict
 */
function participantView(participant, conflict) {
  const { status } = conflictOf(conflict).derived;
  const { key, actor, ready, hasReserve, out } = participant;
  const { value, max } = reserveOf(sheetOf(actor));
  const known = hasReserve && status !== "closed" && isKnown(actor);
  const mayAct = status === "open" && hasReserve && !out && actor.isOwner;
  const ruling = game.user.isGM && status !== "closed";
  return html`<li class="ml-fighter" data-key="${key}" aria-label="${shownName(actor)}">
    <span class="${out && "ml-out"}">${shownName(actor)}</span>
    ${ruling && mayAct && substitutePicker(participant, conflict)}
    ${Boolean(mayAct) && !conflict.pack && link("exchange", actor.uuid, t("ml.conflict.exchange"))}
    ${Boolean(known) && html`<meter value="${value}" max="${max || 1}"></meter> <b>${value}/${max}</b>`}
    ${out && html`<i class="ml-alert">${t("ml.conflict.out")}</i>`}
    ${ruling && Boolean(ready) && withdrawButton(key, shownName(actor), out)}
    ${ruling && !ready && musterView(participant, conflict)}</li>`;
}

/**
 * The rows of participants whose tokens have been deleted. The GM can still rule them in or out, since their
 * side could otherwise never win or lose.
 * @param {Actor.Implementation} conflict
 * @param {string} side
 */
const deletedViews = (conflict, side) =>
  Object.entries(conflictOf(conflict).participants)
    .filter(([, each]) => each.side === side && each.ready && !find(each.actor))
    .map(([key, { name }]) => {
      const label = name ? t("ml.conflict.deleted_named", { name }) : t("ml.conflict.deleted");
      const out = isOut(conflict, key);
      return html`<li class="ml-fighter" data-key="${key}"><span class="${out && "ml-out"}">${label}</span>
        ${withdrawButton(key, label, out)}</li>`;
    });

/** A conflict's sheet, which the whole table watches. */
export class ConflictPanel extends MoonlightSheet {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["ml-panel"],
    position: besideChat(520),
    actions: onSingleClicks(PRESSES),
  };

  /** @override */
  view() {
    const [{ kind, derived }, all, rows] = [
      conflictOf(this.actor),
      participantsOf(this.actor),
      rowsOf("conflicts"),
    ];
    const { status } = derived;
    const kinds = Object.entries(rows).map(([key, row]) => /** @type {Choice} */ ([key, labelOf(row.name)]));
    // The GM may have deleted this type from the tables since.
    if (!rows[kind]) kinds.unshift([kind, "—"]);
    const { name = "", primary = "", secondary = "" } = rows[kind] ?? {};
    const unfinished = UNFINISHED.includes(status);
    /** @param {string} press */
    const button = (press) =>
      html`<button type="button" data-key="${press}" data-action="${press}" ${press !== "enlist" && sends(this.id)}>${t(`ml.conflict.press.${press}`)}</button>`;
    const sideView = (
      /** @type {string} */ side,
    ) => html`<section data-key="${side}"><h3>${t(`ml.conflict.side.${side}`)}</h3>
      <ul>${all.filter((each) => each.side === side).map((each) => participantView(each, this.actor))}
        ${game.user.isGM && status !== "closed" && deletedViews(this.actor, side)}</ul></section>`;
    return html`${titleBox(this.actor)}${shareButton(this.actor)}
      <p class="ml-status" role="status" data-status="${status}">${t(`ml.conflict.status.${status}`)}</p>
      ${game.user.isGM && status === "mustering" && labelled(t("ml.conflict.kind"), picker(at("system.kind"), kind, kinds))}
      <p class="ep-hint">${t("ml.conflict.skills", { name: labelOf(name), primary: labelOf(primary), secondary: labelOf(secondary) })}</p>
      <div class="ml-page">${SIDES.map(sideView)}</div>
      ${game.user.isGM && all.length === 0 && unfinished && html`<p class="ep-hint">${t("ml.conflict.select")}</p>`}
      ${
        game.user.isGM &&
        status !== "closed" &&
        html`<div class="ep-row" data-key="gm">${unfinished && button("enlist")}
          ${unfinished && all.some(needsReserve) && button("reserves")}${button("finish")}</div>`
      }`;
  }
}
