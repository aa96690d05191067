// A dialog whose fields are named after its action's, so that one list of them builds it and amends it.

import { referenceTo } from "../../documents/lookup.mjs";
import { find, fitted } from "../../documents/snapshots.mjs";
import { t } from "../../words.mjs";
import { ActionDialog } from "../action-dialog.mjs";
import { labelled, named, numberBox, picker, textBox, tickBox, titledSegments } from "../controls.mjs";
import { html } from "../markup.mjs";
import { targetsAgainst, targetsChanged } from "../targets.mjs";
import { membersOf } from "./members.mjs";

/** @import { Values } from "../action-dialog.mjs" */
/** @import { Choice } from "../controls.mjs" */
/**
 * @typedef {object} Field Left empty, it is left out of the action. With no choices and no bounds, it is a tick.
 * @property {string} name A field of the action, or with a dot, of one of its records.
 * @property {string} label
 * @property {Choice[]} [choices] The first is the default.
 * @property {boolean} [abreast] Whether the choices are all in view.
 * @property {{min?: number, max?: number, step?: number | "any"}} [bounds]
 * @property {boolean} [text]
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
  return [[name, value === true ? "on" : value === false ? "" : String(value ?? "")]];
}

/** @param {Rows} rows */
const listed = (rows) => /** @type {Field[]} */ (rows.flat().filter(Boolean));

export class FormDialog extends ActionDialog {
  /**
   * @override
   * @type {object}
   */
  static DEFAULT_OPTIONS = { classes: ["ep-deed"], position: { width: 480, top: 60 } };

  /** Whether the user's targets take part. */
  aimed = false;

  /**
   * @override
   * @param {any} action
   */
  static valuesOf(action) {
    const [modifier] = action.circumstances?.modifiers ?? [];
    const values = Object.fromEntries(flattened("", action));
    return { ...values, ...(modifier && { bonus: String(modifier.value), reason: modifier.reason ?? "" }) };
  }

  /**
   * @param {Actor.Implementation} actor
   * @param {object} action As far as it is known.
   * @param {string[]} helpers
   */
  static openFor(actor, action, helpers = []) {
    const helping = helpers.map((uuid) => [`helpers.${find(uuid)?.actor.id}`, "on"]);
    const values = { ...this.valuesOf(action), ...Object.fromEntries(helping) };
    return new this({ actors: [referenceTo(actor)], values }).render({ force: true });
  }

  get actor() {
    return find(this.actors[0] ?? "")?.actor;
  }

  get targeted() {
    return this.aimed && this.actor ? targetsAgainst([this.actor]) : [];
  }

  /** Those at whom the action goes. */
  targets() {
    return this.values.subject ? [this.values.subject] : this.targeted.map(({ uuid }) => uuid);
  }

  /**
   * A list of those it can be done to, so that it needs no map. It starts at the user's targets.
   * @param {string} label
   * @param {string} unaimed What its first line says when nobody is targeted.
   * @param {(actor: Actor.Implementation) => boolean} [suits]
   * @returns {Field | false}
   */
  subjectField(label, unaimed, suits = () => true) {
    const names = this.targeted.map(({ name }) => name).join(", ");
    const others = membersOf()
      .filter(({ actor }) => actor.uuid !== this.actor?.uuid && suits(actor))
      .map(({ uuid, name }) => /** @type {Choice} */ ([uuid, name]));
    const first = names ? t("sheet.targets", { names }) : unaimed;
    return !this.card && { name: "subject", label, choices: [["", first], ...others] };
  }

  /** @returns {Rows} */
  usual() {
    return [];
  }

  /** @returns {Rows} */
  rarer() {
    return [];
  }

  /** @returns {import("../markup.mjs").Piece} */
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
      const read = field.read ?? (field.bounds ? Number : field.choices || field.text ? fitted : Boolean);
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
    return this.card
      ? { action, retarget: this.values.retarget && targets.length > 0 ? targets : null }
      : { action, targets };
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
    return html`${this.subjectView()} ${this.#targetsView()}
      ${hint && html`<p class="ep-hint">${hint}</p>`} ${this.#rowsView(this.usual())}
      ${rarer.length > 0 && html`<details class="ep-more"><summary>${t("dialog.more")}</summary>${this.#rowsView(rarer)}</details>`}`;
  }
}
