// The attack dialog's choices, each shown only with the weapons that it concerns.

import { MODIFIERS } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import {
  choicesOf,
  labelled,
  ladder,
  named,
  numberBox,
  picker,
  segments,
  textBox,
  tickBox,
  titledSegments,
} from "../../../ui/forms/controls.mjs";

/** @import { Values } from "../../../ui/forms/action-dialog.mjs" */
/** @import { WieldedWeapon } from "./wielded-weapons.mjs" */

const BOUNDS = /** @type {Record<string, {min: number, max: number}>} */ (
  /** @type {unknown} */ ({ ...FIELDS.WeaponSettings, ...FIELDS.Situation })
);

export class AttackFields {
  /**
   * @param {WieldedWeapon} wielded
   * @param {Values} values
   * @param {string} specialization
   */
  constructor(wielded, values, specialization) {
    this.wielded = wielded;
    this.values = values;
    this.specialization = specialization;
    this.melee = wielded.figures.kind === "melee" && !values.thrown;
    this.explodes = wielded.aims === "always";
  }

  /** @param {(string | false)[]} names */
  #ticks(...names) {
    const box = (/** @type {string} */ name) =>
      tickBox(named(name), this.values[name], t(`modifier.${name}`));
    return html`<div class="ep-ticks">${names.map((name) => name && box(name))}</div>`;
  }

  /** @param {keyof typeof MODIFIERS.situation} name */
  #graded(name) {
    const grades = ladder(`situation.${name}`, MODIFIERS.situation[name]);
    return labelled(t(`situation.${name}.label`), picker(named(name), this.values[name], grades));
  }

  /**
   * @param {string} name
   * @param {"any" | 1} [step]
   */
  #number(name, step = 1, placeholder = "") {
    const box = numberBox(named(name), this.values[name], { ...BOUNDS[name], step }, placeholder);
    return labelled(t(`modifier.${name}`), box);
  }

  /** @param {boolean} mayAim Whether the table's rules let concentrated fire aid the roll instead. */
  usual(mayAim) {
    const { wielded, values, melee } = this;
    const covers = choicesOf("situation.cover_short", Object.keys(MODIFIERS.situation.cover));
    const modifier = numberBox(named("modifier"), values.modifier, FIELDS.Modifier.value, 0);
    return html`
      ${wielded.modes.some((mode) => mode !== values.fire) && segments("fire", values.fire, t("fire.label"), choicesOf("fire", wielded.modes))}
      ${
        mayAim &&
        ["BF", "FA"].includes(values.fire) &&
        segments(
          "benefit",
          values.benefit,
          t("fire.benefit.label"),
          choicesOf("fire.choose", ["damage", "hit"]),
        )
      }
      ${
        values.fire === "suppress"
          ? html`<div class="ep-row" data-key="width">${this.#number("width_m")}</div>`
          : !melee &&
            !this.explodes &&
            titledSegments("cover", values.cover, t("situation.cover.label"), covers)
      }
      <div class="ep-row" data-key="usual">
        ${melee ? this.#graded("maneuver") : this.#graded("aim")}
        ${labelled(t("reason.modifier"), modifier)}
        ${labelled(t("dialog.reason"), textBox(named("reason"), values.reason))}
      </div>
      ${this.explodes && this.#trigger()}
      ${this.#ticks(
        "surprised",
        wielded.figures.kind === "melee" && "thrown",
        wielded.figures.kind === "beam" && !wielded.figures.pulsed && "hold_beam",
        this.explodes && "dodge_blast",
        Boolean(this.specialization || values.specialization) && "specialization",
        "ignore_modifiers",
      )}`;
  }

  #trigger() {
    const triggers = choicesOf("situation.trigger", ["impact", "timer", "signal"]);
    return html`<div class="ep-row" data-key="trigger">
      ${labelled(t("situation.trigger.label"), picker(named("trigger"), this.values.trigger, triggers))}
      ${this.values.trigger === "timer" && this.#number("timer_s")}</div>`;
  }

  rarer() {
    const { wielded, values, melee } = this;
    const bands = picker(named("band"), values.band, [
      ["", t("attack.measured")],
      ...ladder("range", MODIFIERS.range),
    ]);
    const defense = numberBox(named("defense_modifier"), values.defense_modifier, FIELDS.Modifier.value, 0);
    return html`
      <div class="ep-row" data-key="range">
        ${this.#number("distance_m", "any", t("psi.measured"))} ${!melee && [labelled(t("dialog.range"), bands), this.#number("gravity", "any")]}
      </div>
      <div class="ep-row" data-key="target">
        ${!this.explodes && this.#graded("called")} ${this.#graded("size")} ${this.#graded("visibility")}
      </div>
      <div class="ep-row" data-key="weapons">
        ${melee ? [this.#graded("aim"), this.#number("extra_weapons")] : this.#number("other_guns")}
        ${labelled(t("modifier.defense"), defense)}
      </div>
      <div class="ep-row" data-key="shelter">${this.#number("barrier")} ${this.#number("vehicle")}</div>
      ${this.#ticks(
        "superior",
        "off_hand",
        wielded.figures.two_handed && "one_hand",
        ...(melee ? [] : ["in_cover", "running", "engaged", "indirect", "painted", "structure"]),
        wielded.figures.kind === "beam" && "vacuum",
        "remote",
      )}`;
  }
}
