// What every Moonlight roll's dialog shares: the roller's pool, helpers, a vehicle and an opponent's pool.

import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { html } from "../../../core/markup.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { labelled, named, picker, tickBox } from "../../../ui/forms/controls.mjs";
import {
  MOONLIGHT,
  actorChoices,
  isA,
  isKnown,
  playerCharacters,
  selected,
  sheetOf,
  sheetsChanged,
  shownName,
  vehiclesAtHand,
} from "../actors.mjs";
import { assistFields, assistValues, assistsFrom, helpersOn } from "./assists.mjs";
import { drawFields, drawFrom, drawValues, skillChoices } from "./draw-fields.mjs";

/** @import { Values } from "../../../ui/forms/action-dialog.mjs" */
/** @import { Markup } from "../../../core/markup.mjs" */

export class PoolDialog extends ActionDialog {
  /**
   * @override
   * @type {object}
   */
  static DEFAULT_OPTIONS = {
    classes: ["ml-dialog"],
    position: { width: 500, top: 70 },
    window: { title: "EPBRIDGE.ml.pool" },
  };

  takesVehicle = false;
  /** @type {string | undefined} */
  #facing;

  /**
   * @param {Actor.Implementation} actor
   * @param {Values} [values]
   */
  static open(actor, values = {}) {
    // Named outright, so that a readied trait which cannot be paid for is refused and not dropped.
    const readied = Object.entries(sheetOf(actor).traits)
      .filter(([, trait]) => trait.readied === "helps")
      .map(([key]) => [`draw:trait:${key}`, "helps"]);
    const subject = { actors: [referenceTo(actor)], values: { ...Object.fromEntries(readied), ...values } };
    return void new this(subject).render({ force: true });
  }

  /**
   * An action's other options are fields of the same names.
   * @override
   * @param {any} action
   * @returns {Values}
   */
  static valuesOf({ draw = {}, against = {}, purchase, ...options }) {
    const fields = Object.entries({ ...options, ...purchase }).map(([name, value]) => [
      name,
      value === false ? "" : String(value ?? ""),
    ]);
    return {
      ...Object.fromEntries(fields),
      ...drawValues(draw, "draw"),
      ...drawValues(against, "against"),
      ...assistValues(draw.assists ?? {}),
    };
  }

  /** @override */
  signals() {
    return [...super.signals(), sheetsChanged];
  }

  get roller() {
    return find(this.actors[0])?.actor;
  }

  /**
   * The actor that a field names or, in an amendment, the card's target of that type.
   * @param {string} name
   * @param {string} type
   */
  chosen(name, type) {
    const uuids = this.card ? (this.card.targets ?? []) : [this.values[name] ?? ""];
    return uuids.map((uuid) => find(uuid)?.actor).find((actor) => isA(actor, type));
  }

  /**
   * What was chosen for one opponent's pool means nothing for the next.
   * @param {Actor.Implementation | undefined} foe
   */
  #face(foe) {
    if (this.#facing && this.#facing !== foe?.uuid) {
      for (const name of Object.keys(this.values)) if (name.startsWith("against:")) delete this.values[name];
    }
    this.#facing = foe?.uuid;
  }

  /** @param {Actor.Implementation | undefined} foe */
  againstDraw(foe) {
    this.#face(foe);
    return drawFrom(this.values, "against");
  }

  /** @param {string} name */
  optional(name) {
    return this.values[name] ? this.number(name) : null;
  }

  /**
   * The action without its `draw`, and its own targets.
   * @returns {{action: any, targets?: string[]}}
   */
  purpose() {
    return { action: null };
  }

  /**
   * @param {Actor.Implementation} _roller
   * @returns {Markup}
   */
  purposeFields(_roller) {
    return html``;
  }

  /**
   * What leaving the skill empty means, or null if the pool does not start from a skill.
   * @returns {string | null}
   */
  usualSkill() {
    return t("ml.pick_one");
  }

  /** @returns {Markup | null} */
  foeView() {
    return null;
  }

  get #ticked() {
    return Object.keys(this.values).flatMap((name) =>
      name.startsWith("helper:") && this.values[name] ? name.slice("helper:".length) : [],
    );
  }

  /** The helpers on whom this user may rule. */
  get #assistants() {
    if (!game.user.isGM) return [];
    if (this.card) return helpersOn(this.card);
    const ticked = this.#ticked.flatMap((uuid) => find(uuid)?.actor ?? []);
    return ticked.map((actor) => ({ uuid: actor.uuid, actor }));
  }

  /** @override */
  build() {
    const { action, targets = [] } = this.purpose();
    const assists = assistsFrom(this.#assistants, this.values);
    return {
      action: { ...action, draw: { ...drawFrom(this.values, "draw"), assists } },
      targets: [...targets, this.values["draw:vehicle"], action.against?.vehicle].filter(Boolean),
      helpers: this.#ticked,
    };
  }

  /** @param {string} side */
  #vehicleField(side) {
    if (this.card || !this.takesVehicle) return null;
    const [name, vehicles] = [`${side}:vehicle`, actorChoices(vehiclesAtHand())];
    return (
      vehicles.length > 0 &&
      labelled(t("ml.aboard"), picker(named(name), this.values[name], [["", "—"], ...vehicles]))
    );
  }

  /**
   * Those who may be asked to help.
   * @param {Actor.Implementation} roller
   * @returns {Actor.Implementation[]}
   */
  friends(roller) {
    return roller.hasPlayerOwner ? playerCharacters() : selected(MOONLIGHT);
  }

  /** @param {Actor.Implementation} roller */
  #company(roller) {
    const helpers = actorChoices(this.friends(roller).filter((actor) => actor.uuid !== roller.uuid));
    return html`<div class="ep-row" data-key="company">
      ${
        helpers.length > 0 &&
        html`<div class="ep-ticks"><span class="ep-hint">${t("ml.helpers")}</span>${helpers.map(
          ([uuid, name]) => tickBox(named(`helper:${uuid}`), this.values[`helper:${uuid}`], name),
        )}</div>`
      }
      ${this.#vehicleField("draw")}
    </div>`;
  }

  /**
   * A player may name what the opponent rolls, if they may read that sheet. The rest of that pool is the GM's.
   * @param {Actor.Implementation | undefined} foe
   * @param {string} usual
   * @param {Markup} [otherwise] For while no skill is named.
   */
  foeFields(foe, usual, otherwise) {
    this.#face(foe);
    if (!foe) return null;
    const skill = picker(named("against:skill"), this.values["against:skill"], skillChoices(foe, usual));
    const fields = game.user.isGM
      ? html`${drawFields(this, "against", foe, usual)}
          <div class="ep-row" data-key="vehicle">${this.#vehicleField("against")}</div>`
      : isKnown(foe) && labelled(t("ml.their_skill"), skill);
    const more = !this.values["against:skill"] && otherwise;
    if (!fields && !more) return null;
    return html`<fieldset class="ml-foe"><legend>${t("ml.facing", { name: shownName(foe) })}</legend>
      ${fields}${more}</fieldset>`;
  }

  /** @override */
  fields() {
    const { roller } = this;
    if (!roller) return html``;
    return html`${this.subjectView()}
      ${this.purposeFields(roller)}
      ${drawFields(this, "draw", roller, this.usualSkill())}
      ${!this.card && this.#company(roller)}
      ${this.#assistants.map((helper) => assistFields(this, helper))}
      ${this.foeView()}`;
  }

  /** @override */
  get verb() {
    return t("ml.roll");
  }
}
