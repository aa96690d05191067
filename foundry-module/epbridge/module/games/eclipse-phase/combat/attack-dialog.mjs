import { signed, t, tell } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { worldSettings } from "../../../core/settings.mjs";
import { placeOf } from "../../../documents/places.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { BLANK_GEAR, BLANK_SITUATION, FIRE_MAY_AIM } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { named, tickBox } from "../../../ui/forms/controls.mjs";
import { unambiguous } from "../../../ui/forms/numbers.mjs";
import { canPickPoint, pickPoint } from "../../../ui/point-picker.mjs";
import { targetsChanged } from "../../../ui/targets.mjs";
import { stored } from "../models/character.mjs";
import { sheetlessTargets } from "../targets.mjs";
import { AttackFields } from "./attack-fields.mjs";
import { wantsPoint, wieldedWeapon } from "./wielded-weapons.mjs";

/** @import { Values } from "../../../ui/forms/action-dialog.mjs" */

const { mode, ...HABIT } = BLANK_GEAR.habit;
const { waived, defense_modifiers, ...SITUATION } = BLANK_SITUATION;
const WAIVE = "waive ";

/**
 * @param {Record<string, unknown>} blank
 * @param {any} record
 * @returns {Values}
 */
const toValues = (blank, record = {}) =>
  Object.fromEntries(
    Object.entries(blank).map(([name, usual]) => {
      const value = record[name] ?? usual;
      if (typeof value === "number") return [name, unambiguous(value)];
      return [name, value === true ? "on" : String(value === false ? "" : (value ?? ""))];
    }),
  );

/**
 * An empty field stands for the usual value, whose type is the field's.
 * @param {Record<string, unknown>} blank
 * @param {Values} values
 */
const fromValues = (blank, values) =>
  Object.fromEntries(
    Object.entries(blank).map(([name, usual]) => {
      if (!values[name]) return [name, usual];
      const numeric = typeof usual === "number" || name === "distance_m";
      return [name, usual === false ? true : numeric ? Number(values[name]) : values[name]];
    }),
  );

export class AttackDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["ep-attack"],
    window: { title: "EPBRIDGE.attack.unseen" },
    position: { width: 480, top: 50 },
    actions: { pick: AttackDialog.#onPick },
  };

  /**
   * @override
   * @param {Wire.Attack} action
   */
  static valuesOf({ weapon, habit, situation, circumstances, ignore_modifiers, after }) {
    const [modifier] = circumstances?.modifiers ?? [];
    return {
      ...toValues(HABIT, habit),
      ...toValues(SITUATION, situation),
      ...Object.fromEntries((situation?.waived ?? []).map((key) => [WAIVE + key, "on"])),
      weapon,
      fire: habit?.mode ?? "",
      after: JSON.stringify(after ?? null),
      modifier: String(modifier?.value ?? ""),
      reason: modifier?.reason ?? "",
      defense_modifier: String(situation?.defense_modifiers?.[0]?.value ?? ""),
      ignore_modifiers: ignore_modifiers ? "on" : "",
    };
  }

  /**
   * @override
   * @param {Omit<Wire.Act, "type">} act
   */
  static mustAsk({ targets = [], follows }) {
    return !follows && targets.length > 0 && sheetlessTargets().length > 0;
  }

  get #actor() {
    return find(this.actors[0])?.actor;
  }

  get #wielded() {
    return wieldedWeapon(this.#actor, this.values.weapon);
  }

  /** A targeted token with no sheet, such as a crate, is attacked as a point. */
  get #prop() {
    return this.card || this.aimedAt.length > 0 ? undefined : sheetlessTargets().at(0);
  }

  get #mode() {
    return this.values.fire || (this.#wielded?.modes[0] ?? "SS");
  }

  get #wantsPoint() {
    const [actor, wielded] = [this.#actor, this.#wielded];
    if (this.card || !actor || !wielded || !canPickPoint(this.actors[0])) return false;
    return wantsPoint(actor, wielded, this.#mode, this.aimedAt.length > 0 || Boolean(this.#prop));
  }

  /** A card that has no target takes the GM's, unless the GM says otherwise. */
  get #retargets() {
    const untargeted = this.card?.report.parts.length === 1 && !this.card.report.marks?.length;
    return this.aimedAt.length > 0 && Boolean(this.values.retarget ?? untargeted);
  }

  /** @override */
  signals() {
    return [...super.signals(), targetsChanged];
  }

  /** @override */
  build() {
    const { values } = this;
    const struck = Object.keys(values).filter((name) => name.startsWith(WAIVE) && values[name]);
    const action = /** @type {Wire.Attack} */ ({
      type: "ep.attack",
      weapon: values.weapon,
      habit: { ...fromValues(HABIT, values), mode: values.fire || null },
      situation: {
        ...fromValues(SITUATION, values),
        defense_modifiers: this.modifiers("defense_modifier"),
        waived: struck.map((name) => name.slice(WAIVE.length)),
      },
      circumstances: { modifiers: this.modifiers("modifier", values.reason) },
      ignore_modifiers: Boolean(values.ignore_modifiers),
      after: this.card || this.follows ? JSON.parse(values.after) : null,
    });
    const targets = this.aimedAt.map((token) => token.uuid);
    if (this.card) return { action, retarget: this.#retargets ? targets : null };
    if (this.#wantsPoint) return { action, point: this.point };
    if (targets.length > 0) return { action, targets };
    return { action, point: this.#prop ? placeOf(this.#prop) : this.keptTargets && this.point };
  }

  /** @override */
  async isReady() {
    if (this.#wantsPoint && !this.point) await this.#pick();
    return !this.#wantsPoint || Boolean(this.point);
  }

  /** @this {AttackDialog} */
  static #onPick() {
    this.#pick();
  }

  async #pick() {
    this.point = (await pickPoint(this.#wielded?.name ?? "")) ?? this.point;
    this.refresh();
  }

  /** @override */
  fields() {
    const [actor, wielded] = [this.#actor, this.#wielded];
    if (!actor || !wielded) return html`<p class="ep-warning">${t("refusal.no_such_weapon")}</p>`;
    const specialization = stored(actor).skills[wielded.figures.skill]?.specialization ?? "";
    const fields = new AttackFields(wielded, { ...this.values, fire: this.#mode }, specialization);
    return html`<p class="ep-subject">${(find(this.actors[0])?.token ?? actor).name} · ${wielded.name}</p>
      ${this.#targetsView()}
      ${fields.usual(FIRE_MAY_AIM.includes(worldSettings().profile ?? ""))}
      <details class="ep-more"><summary>${t("dialog.more")}</summary>${fields.rarer()}${this.#waiversView()}</details>`;
  }

  #targetsView() {
    const names = this.aimedAt.map(({ name }) => name).join(", ");
    if (this.card)
      return names && tickBox(named("retarget"), this.#retargets, t("attack.retarget", { names }));
    if (!this.#wantsPoint) {
      if (this.#prop)
        return html`<p class="ep-hint">${t("sheetless.shot_at", { name: this.#prop.name })}</p>`;
      return html`<p class="ep-hint">${names ? t("sheet.targets", { names }) : t("attack.no_target")}</p>${this.sheetlessView()}`;
    }
    return html`<button type="button" data-action="pick">${t(this.point ? "aim.again" : "aim.pick")}</button>`;
  }

  /** The GM may strike out any modifier that the rules have worked out. */
  #waiversView() {
    const [own, ...others] = (this.card?.report ?? this.foreseen)?.parts ?? [];
    // Against a hidden target, the attacker's whole working is on that target's row.
    const summed = own?.steps?.[0]?.terms?.some(({ reason }) => reason.key === "reason.untold");
    const row = (summed && others.find(({ who }) => who.hidden)) || own;
    const [, ...terms] = row?.steps?.[0]?.terms ?? [];
    const boxes = terms
      .filter(({ reason }) => !["verbatim", "reason.clamp", "reason.untold"].includes(reason.key))
      .map(({ reason, value }) =>
        tickBox(
          named(WAIVE + reason.key),
          this.values[WAIVE + reason.key],
          `${tell(reason)} ${signed(value)}`,
        ),
      );
    const shown = game.user.isGM && boxes.length > 0;
    return shown && html`<fieldset><legend>${t("attack.waive")}</legend>${boxes}</fieldset>`;
  }

  /** @override */
  get verb() {
    return t("attack.go");
  }
}
