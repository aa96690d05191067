// A dialog whose fields are named after its action's, so that one list of them builds it and amends it.

import { t } from "../../core/i18n.mjs";
import { referenceTo } from "../../core/lookup.mjs";
import { html } from "../../core/markup.mjs";
import { find, truncateName } from "../../documents/snapshots.mjs";
import { recalled, targetedCharacters, targetsChanged } from "../targets.mjs";
import { ActionDialog } from "./action-dialog.mjs";
import {
  amountBox,
  labelled,
  named,
  numberBox,
  picker,
  textBox,
  tickBox,
  titledSegments,
} from "./controls.mjs";
import { membersOf } from "./members.mjs";
import { unambiguous } from "./numbers.mjs";

/** @import { Values } from "./action-dialog.mjs" */
/** @import { Choice } from "./controls.mjs" */
/**
 * @typedef {object} Field Left empty, it is left out of the action. With no choices and no bounds, it is a tick.
 * @property {string} name A field of the action, or with a dot, of one of its records.
 * @property {string} label
 * @property {Choice[]} [choices] The first is the default.
 * @property {boolean} [abreast] Whether the choices are all in view.
 * @property {{min?: number, max?: number, step?: number | "any"}} [bounds]
 * @property {boolean | "amount"} [text] An amount is a number or dice.
 * @property {string} [hint] Shown while it is empty.
 * @property {boolean} [first] Whether it has the focus when the dialog opens.
 * @property {(value: string) => unknown} [read] For a choice that is not text.
 *
 * @typedef {(Field | false)[][]} Rows
 */

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {[string, string][]}
 */
function flattened(name, value) {
  if (value && typeof value === "object")
    return Object.entries(value).flatMap(([key, inner]) => flattened(name ? `${name}.${key}` : key, inner));
  if (typeof value === "number") return [[name, unambiguous(value)]];
  return [[name, value === true ? "on" : value === false ? "" : String(value ?? "")]];
}

/** In a list of subjects, the line that leaves the user's targets aside. */
const NOBODY = "nobody";

/** @param {Rows} rows */
const listed = (rows) => /** @type {Field[]} */ (rows.flat().filter(Boolean));

export class FormDialog extends ActionDialog {
  /**
   * @override
   * @type {object}
   */
  static DEFAULT_OPTIONS = { classes: ["ep-form-dialog"], position: { width: 480, top: 60 } };

  /** Whether it goes at the user's targets unless someone else is picked. */
  get aimed() {
    return false;
  }

  /**
   * @override
   * @param {any} action
   */
  static valuesOf(action) {
    return Object.fromEntries(flattened("", action));
  }

  /**
   * @param {Actor.Implementation} actor
   * @param {object} action As far as it is known.
   * @param {string[]} helpers
   */
  static openFor(actor, action, helpers = []) {
    return this.retry({ action: /** @type {any} */ (action), actors: [referenceTo(actor)], helpers });
  }

  /**
   * @override
   * @param {string[]} helpers
   */
  static valuesOfHelpers(helpers) {
    return Object.fromEntries(helpers.map((uuid) => [`helpers.${find(uuid)?.actor.id}`, "on"]));
  }

  get actor() {
    return find(this.actors[0] ?? "")?.actor;
  }

  get targeted() {
    return this.aimed ? this.aimedAt : [];
  }

  /** Those at whom the action goes. */
  targets() {
    const { subject } = this.values;
    if (subject) return subject === NOBODY ? [] : [subject];
    return this.targeted.map(({ uuid }) => uuid);
  }

  /**
   * A list of those it can be done to, so that it needs no map.
   * @param {string} label
   * @param {string | null} unaimed What it means to pick nobody; null if somebody is needed.
   * @param {(actor: Actor.Implementation) => boolean} [suits]
   * @returns {Field}
   */
  subjectField(label, unaimed, suits = () => true) {
    const names = this.targeted.map(({ name }) => name).join(", ");
    const usual = this.card ? t("form.as_before") : names && t("sheet.targets", { names });
    const pointedAt = [
      ...targetedCharacters(this.isCharacter, []).map(({ uuid }) => uuid),
      this.values.subject ?? "",
    ];
    /** @type {Map<string, Choice>} */
    const others = new Map();
    for (const { uuid, name } of [...membersOf(this.isCharacter), ...pointedAt.map(recalled)]) {
      const actor = find(uuid)?.actor;
      const isListed = actor && others.has(actor.uuid) && uuid !== this.values.subject;
      if (actor && !isListed && actor.uuid !== this.actor?.uuid && suits(actor))
        others.set(actor.uuid, [uuid, name]);
    }
    /** @type {Choice[]} */
    const first = [["", usual || (unaimed ?? t("horror.choose"))]];
    if (usual && unaimed !== null) first.push([NOBODY, unaimed]);
    return { name: "subject", label, choices: [...first, ...others.values()] };
  }

  /** @returns {Rows} */
  usual() {
    return [];
  }

  /** @returns {Rows} */
  rarer() {
    return [];
  }

  /** @returns {import("../../core/markup.mjs").Piece} */
  hint() {
    return false;
  }

  /** @override */
  signals() {
    return [...super.signals(), targetsChanged];
  }

  /** @returns {Record<string, any>} */
  action() {
    const action = { type: this.values.type };
    for (const field of listed([...this.usual(), ...this.rarer()])) {
      const value = this.#valueOf(field);
      const read =
        field.read ?? (field.bounds ? Number : field.choices || field.text ? truncateName : Boolean);
      if (value && field.name !== "subject") foundry.utils.setProperty(action, field.name, read(value));
    }
    return action;
  }

  /**
   * @override
   * @returns {ReturnType<ActionDialog["build"]>}
   */
  build() {
    const action = /** @type {Wire.Act["action"]} */ (this.action());
    const targets = this.targets();
    if (!this.card) return { action, targets, point: this.point };
    const retargets = this.values.subject || (this.values.retarget && targets.length > 0);
    return { action, retarget: retargets ? targets : null };
  }

  /** @param {Field} field */
  #valueOf({ name, choices }) {
    const value = this.values[name] ?? "";
    return !choices || choices.some(([key]) => key === value) ? value : (choices[0]?.[0] ?? "");
  }

  /** @param {Field} field */
  #control(field) {
    const { name, label, choices, abreast, bounds, text, hint, first } = field;
    const value = this.#valueOf(field);
    if (choices)
      return abreast
        ? titledSegments(name, value, label, choices)
        : labelled(label, picker(named(name), value, choices));
    if (bounds) return labelled(label, numberBox(named(name), value, bounds, hint ?? 0));
    if (text === "amount") return labelled(label, amountBox(named(name), value, hint));
    if (text) return labelled(label, textBox(html`${named(name)} ${first && html`data-first`}`, value, hint));
    return tickBox(named(name), value, label);
  }

  /** @param {Rows} rows */
  #rowsView(rows) {
    return rows.map((row) => {
      const fields = listed([row]);
      const ticks = fields.every(({ choices, bounds, text }) => !(choices || bounds || text));
      const controls = fields.map((field) => this.#control(field));
      return (
        fields.length > 0 &&
        html`<div class="${ticks ? "ep-ticks" : "ep-row"}" data-key="${fields[0].name}">${controls}</div>`
      );
    });
  }

  #targetsView() {
    const names = this.targeted.map(({ name }) => name).join(", ");
    if (!names || listed(this.usual()).some(({ name }) => name === "subject")) return false;
    if (this.card) return tickBox(named("retarget"), this.values.retarget, t("attack.retarget", { names }));
    return html`<p class="ep-targets">${t("sheet.targets", { names })}</p>`;
  }

  /** @override */
  fields() {
    const [hint, rarer] = [this.hint(), this.rarer()];
    return html`${this.subjectView()} ${this.#targetsView()} ${this.aimed && this.sheetlessView()}
      ${hint && html`<p class="ep-hint">${hint}</p>`} ${this.#rowsView(this.usual())}
      ${rarer.length > 0 && html`<details class="ep-more"><summary>${t("dialog.more")}</summary>${this.#rowsView(rarer)}</details>`}`;
  }
}
