// The entries that say who acts, and on whom.

import { t } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { find } from "../../documents/snapshots.mjs";
import { recalled, targetedCharacters, targetedOthers } from "../targets.mjs";
import { choice, group, heading, listTick, note, section, tick, ticks } from "./fields.mjs";
import { membersOf } from "./members.mjs";

/** @import { ActionDialog } from "./action-dialog.mjs" */
/** @import { Choice } from "./controls.mjs" */

/** The choice of a `subjectField` that sets the user's targets aside. */
export const NOBODY = "nobody";

/** @param {{name: string}[]} named */
export const namesOf = (named) => named.map(({ name }) => name).join(", ");

/**
 * The names of those who act, which are their tokens' names where they have tokens.
 * @param {ActionDialog} dialog
 */
export const actorNames = ({ actors }) =>
  namesOf(actors.flatMap((uuid) => find(uuid) ?? []).map(({ token, actor }) => token ?? actor));

/**
 * Warns that the action leaves out the targeted tokens that have no sheet, such as a crate.
 * @param {ActionDialog} dialog
 */
export function sheetlessWarning({ card, isCharacter }) {
  const names = !card && namesOf(targetedOthers(isCharacter));
  return names && html`<p class="ep-warning" data-key="sheetless">${t("sheetless.left_out", { names })}</p>`;
}

/**
 * The usual top of a dialog: who acts and, for an aimed action, which targets are left out.
 * @param {ActionDialog} dialog
 */
export const actorHeading = (dialog) => [
  heading(actorNames(dialog)),
  dialog.aimed && sheetlessWarning(dialog),
];

/**
 * A list of those whom the action can be done to, so that it needs no map. `ActionDialog.targets` reads it.
 * @param {ActionDialog} dialog
 * @param {string} label
 * @param {string | null} unaimed What it means to pick nobody; null if somebody is needed.
 * @param {(actor: Actor.Implementation) => boolean} [suits]
 */
export function subjectField(dialog, label, unaimed, suits = () => true) {
  const { card, isCharacter, values } = dialog;
  const names = namesOf(dialog.targeted);
  const usual = card ? t("form.as_before") : names && t("sheet.targets", { names });
  const pointedAt = [...targetedCharacters(isCharacter, []).map(({ uuid }) => uuid), values.subject ?? ""];
  /** @type {Map<string, Choice>} By actor, so that one who has several tokens is listed once. */
  const others = new Map();
  for (const { uuid, name } of [...membersOf(isCharacter), ...pointedAt.map(recalled)]) {
    const actor = find(uuid)?.actor;
    const isListed = actor && others.has(actor.uuid) && uuid !== values.subject;
    if (actor && !isListed && actor.uuid !== dialog.actor?.uuid && suits(actor))
      others.set(actor.uuid, [uuid, name]);
  }
  /** @type {Choice[]} */
  const first = [["", usual || (unaimed ?? t("horror.choose"))]];
  if (usual && unaimed !== null) first.push([NOBODY, unaimed]);
  return choice("subject", label, [...first, ...others.values()], { local: true });
}

/**
 * For the `onEdit` of a field that switches the dialog to another action, which may need somebody.
 * @param {import("./fields.mjs").Values} values
 */
export function forgetNobody(values) {
  if (values.subject === NOBODY) delete values.subject;
}

/**
 * A tick box that adds someone to the action's `actors` or `helpers`.
 * @param {"actors" | "helpers"} list
 * @param {{uuid: string, name: string}} who
 */
export const personTick = (list, { uuid, name }) => listTick(list, uuid, name, { local: true });

/**
 * A tick box for each of the dialog's `candidates`. A dialog that has none already knows its actors, and names them.
 * @param {ActionDialog} dialog
 */
export function candidateFields(dialog) {
  const { candidates, values } = dialog;
  if (!candidates) return actorHeading(dialog);
  const boxes = (/** @type {boolean} */ folded) =>
    candidates.filter(({ isFolded = false }) => isFolded === folded).map((who) => personTick("actors", who));
  const others = group(
    (inner) => html`<details><summary>${t("deed.others")}</summary>${inner}</details>`,
    ticks(boxes(true)),
  );
  return [section(t("deed.who"), boxes(false), others), values.actors.length === 0 && note(t("deed.nobody"))];
}

/**
 * Leaves the roll to the players. That makes the card public, since they cannot roll from one they do not get.
 * An amendment can roll for them, but cannot take back a roll that has been made.
 * @param {ActionDialog} dialog
 */
export const calledField = ({ card }) =>
  (!card || ("called" in card.action && card.action.called)) &&
  tick("called", t("deed.called"), {
    onEdit(values) {
      if (values.called) values.mode = "public";
    },
  });

/**
 * For the `onEdit` of the roll mode: a private card would wait for players who never get it.
 * @param {import("./fields.mjs").Values} values
 */
export function untickCalledIfPrivate(values) {
  if (values.called && values.mode !== "public") values.called = false;
}
