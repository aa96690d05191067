import { MODIFIERS } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { warn } from "../../../core/notify.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { labelled, ladder, named, numberBox, picker, textBox, tickBox } from "../../../ui/forms/controls.mjs";
import { targetsChanged } from "../../../ui/targets.mjs";
import { party, stored } from "../models/character.mjs";
import { basisOf, basisPicker, basisValues } from "./basis-picker.mjs";
import { learnedSkillsOf, ruleOf, rushChoices } from "./skills.mjs";

/** @import { Values } from "../../../ui/forms/action-dialog.mjs" */

const NUMBERS = /** @type {const} */ ([
  "assistants",
  "previous_failures",
  "melee_targets",
  "timeframe_min",
  "extra_min",
  "rush",
]);
const TICKS = /** @type {const} */ (["specialization", "related_skill", "passive", "sprint"]);

/** @param {unknown} ticked */
const tick = (ticked) => (ticked ? "on" : "");

export class TestDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.dialog.test" } };

  /** @override */
  asksPlayersBox = "called";

  /**
   * @param {string[]} actors
   * @param {Wire.Basis} basis
   * @param {{helpers?: string[], modifier?: number, mode?: Wire.Act["mode"]}} [options]
   */
  static open(actors, basis, { helpers = [], modifier, mode } = {}) {
    const values = {
      ...basisValues("own", basis),
      ...this.valuesOfHelpers(helpers),
      modifier: String(modifier || ""),
      ...(mode && { mode }),
    };
    return new this({ actors, values }).render({ force: true });
  }

  /**
   * @override
   * @param {Required<Wire.RollTest>} action
   */
  static valuesOf({ basis, circumstances, opposition, simple, ignore_modifiers, called }) {
    const [modifier] = circumstances.modifiers ?? [];
    return {
      ...basisValues("own", basis),
      ...Object.fromEntries(NUMBERS.map((name) => [name, String(circumstances[name] || "")])),
      ...Object.fromEntries(TICKS.map((name) => [name, tick(circumstances[name])])),
      ...(opposition && { ...basisValues("their", opposition.basis), opposed: "on" }),
      their_modifier: String(opposition?.circumstances?.modifiers?.[0]?.value ?? ""),
      variable: tick(opposition?.variable),
      difficulty: circumstances.difficulty ?? "average",
      range_band: circumstances.range_band ?? "short",
      complementary: circumstances.complementary ?? "",
      modifier: String(modifier?.value ?? ""),
      reason: modifier?.reason ?? "",
      simple: tick(simple),
      called: tick(called),
      ignore_modifiers: tick(ignore_modifiers),
    };
  }

  /**
   * @override
   * @param {string[]} helpers
   */
  static valuesOfHelpers(helpers) {
    return Object.fromEntries(helpers.map((uuid) => [`helper ${uuid}`, "on"]));
  }

  get #rollers() {
    return this.actors.flatMap((uuid) => find(uuid)?.actor ?? []);
  }

  /** @returns {{uuid: string, name: string}[]} */
  get #opponents() {
    if (!this.card) return this.aimedAt;
    return this.card.report.parts.map(({ who }) => who).filter(({ uuid }) => !this.actors.includes(uuid));
  }

  get #friends() {
    const rolling = this.#rollers.map((actor) => actor.uuid);
    return this.card || rolling.length > 1 ? [] : party().filter((actor) => !rolling.includes(actor.uuid));
  }

  /** The opponent's fields follow the chosen skill until somebody sets them. */
  get #filled() {
    const usual = ruleOf(this.values.own_skill)?.opposed_by;
    const their = basisValues("their", usual ?? basisOf("own", this.values));
    return /** @type {Values} */ ({ ...their, opposed: tick(usual || this.card), ...this.values });
  }

  get #specialization() {
    const [roller, ...others] = this.#rollers;
    return roller && others.length === 0 ? stored(roller).skills[this.values.own_skill]?.specialization : "";
  }

  /** @override */
  signals() {
    return [...super.signals(), targetsChanged];
  }

  /** @override */
  build() {
    const values = this.#filled;
    const circumstances = /** @type {Wire.Circumstances} */ ({
      ...Object.fromEntries(NUMBERS.map((name) => [name, this.number(name)])),
      ...Object.fromEntries(TICKS.map((name) => [name, Boolean(values[name])])),
      difficulty: values.difficulty,
      range_band: values.range_band,
      complementary: values.complementary || null,
      modifiers: this.modifiers("modifier", values.reason),
    });
    if (!this.#specialization) circumstances.specialization = false;
    const targets = values.opposed ? this.#opponents.map(({ uuid }) => uuid) : [];
    const opposition = {
      basis: basisOf("their", values),
      circumstances: { modifiers: this.modifiers("their_modifier") },
      variable: Boolean(values.variable),
    };
    /** @type {Wire.RollTest} */
    const action = {
      type: "ep.test",
      basis: basisOf("own", values),
      circumstances,
      opposition: targets.length > 0 ? opposition : null,
      simple: Boolean(values.simple),
      called: Boolean(values.called),
      ignore_modifiers: Boolean(values.ignore_modifiers),
    };
    const helpers = this.#friends.map(({ uuid }) => uuid).filter((uuid) => values[`helper ${uuid}`]);
    return { action, targets, helpers };
  }

  /** @override */
  fields() {
    const values = this.#filled;
    const name = this.#specialization;
    const moxie =
      this.#rollers.length === 1 && (values.ignore_modifiers || stored(this.#rollers[0]).moxie.value > 0);
    const difficulty = picker(
      named("difficulty"),
      values.difficulty ?? "average",
      ladder("difficulty", MODIFIERS.difficulty),
    );
    return html`<div class="ep-row" data-key="basis">
        ${basisPicker("own", values, t("dialog.roll_what"), this.#rollers)}
      </div>
      <div class="ep-row" data-key="modifiers">
        ${labelled(t("dialog.difficulty"), difficulty)}
        ${labelled(t("reason.modifier"), numberBox(named("modifier"), values.modifier, FIELDS.Modifier.value, 0))}
        ${labelled(t("dialog.reason"), textBox(named("reason"), values.reason))}
      </div>
      <div class="ep-ticks">
        ${name && this.#tickBox("specialization", t("reason.specialization", { name }))}
        ${moxie && this.#tickBox("ignore_modifiers", t("dialog.ignore_modifiers"))}
        ${game.user.isGM && this.#rollers.some((actor) => actor.hasPlayerOwner) && this.#tickBox("called", t("deed.called"))}
      </div>
      ${
        this.#friends.length > 0 &&
        html`<fieldset class="ep-helpers"><legend>${t("dialog.helpers")}</legend>
          ${this.#friends.map((friend) => this.#tickBox(`helper ${friend.uuid}`, friend.name))}</fieldset>`
      }
      ${this.#opponentFields(values)} ${this.sheetlessView()}
      ${this.#rarerFields(values)}`;
  }

  /**
   * @param {string} name
   * @param {string} label
   */
  #tickBox(name, label) {
    return tickBox(named(name), this.#filled[name], label);
  }

  /** @param {Values} values */
  #opponentFields(values) {
    const names = this.#opponents.map(({ name }) => name).join(", ");
    if (!names) return !this.card && html`<p class="ep-hint">${t("dialog.no_target")}</p>`;
    // A player is not shown which skills an NPC has.
    const known = this.#opponents
      .flatMap(({ uuid }) => find(uuid)?.actor ?? [])
      .filter((actor) => actor.isOwner);
    const label = t("dialog.opposed", { names });
    const modifier = numberBox(named("their_modifier"), values.their_modifier, FIELDS.Modifier.value, 0);
    return html`<fieldset class="ep-opponent"><legend>${this.card ? label : this.#tickBox("opposed", label)}</legend>
      ${
        values.opposed &&
        html`<div class="ep-row">${basisPicker("their", values, t("dialog.they_roll"), known)}
            ${labelled(t("dialog.their_modifier"), modifier)}</div>
          <div class="ep-ticks">${this.#tickBox("their_halved", t("dialog.halved"))}
            ${this.#tickBox("variable", t("dialog.variable"))}</div>`
      }</fieldset>`;
  }

  /** @param {Values} values */
  #rarerFields(values) {
    const count = (/** @type {(typeof NUMBERS)[number]} */ name) =>
      labelled(t(`dialog.${name}`), numberBox(named(name), values[name], FIELDS.Circumstances[name], 0));
    const skills = learnedSkillsOf(this.#rollers).filter(([key]) => key !== values.own_skill);
    return html`<details class="ep-more"><summary>${t("dialog.more")}</summary>
      <div class="ep-row">${count("assistants")} ${count("previous_failures")} ${count("melee_targets")}</div>
      <div class="ep-row">
        ${labelled(t("dialog.complementary"), picker(named("complementary"), values.complementary, [["", "—"], ...skills]))}
        ${labelled(t("dialog.range"), picker(named("range_band"), values.range_band ?? "short", ladder("range", MODIFIERS.range)))}
      </div>
      <div class="ep-row">${count("timeframe_min")} ${count("extra_min")}
        ${labelled(t("dialog.rush"), picker(named("rush"), values.rush, rushChoices()))}</div>
      <div class="ep-ticks">${["related_skill", "passive", "simple", "sprint"].map((key) => this.#tickBox(key, t(`dialog.${key}`)))}</div>
    </details>`;
  }
}

/**
 * One list for the GM, of which players get no sign unless the GM chooses another mode.
 * @param {string[]} actors
 */
export function openGroupTest(actors) {
  if (actors.length === 0) warn(t("dialog.no_party"));
  else TestDialog.open(actors, { skill: "perception" }, { mode: "secret" });
}
