// What every Moonlight roll's dialog shares: the roller's pool, helpers, a vehicle and an opponent's pool.

import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { actorHeading, personTick } from "../../../ui/forms/actor-fields.mjs";
import { carried, choice, computed, row, section, ticks } from "../../../ui/forms/fields.mjs";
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
import { assistFields, helpersOn } from "./assists.mjs";
import { drawFields, skillChoices } from "./draw-fields.mjs";

/** @import { Form, Values } from "../../../ui/forms/fields.mjs" */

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
  /** @type {string | undefined} The opponent for whom the `against` fields were filled in. */
  #facing;

  /**
   * Readied traits are named in the action, so that one which cannot be paid for is refused and not dropped.
   * @override
   * @param {Actor.Implementation} actor
   * @param {Values} action
   */
  static openFor(actor, action) {
    const { traits } = sheetOf(actor);
    const helpful = Object.keys(traits).filter((key) => traits[key].readied === "helps");
    return void super.openFor(actor, { ...action, draw: { ...action.draw, helpful } });
  }

  /** @override */
  signals() {
    return [...super.signals(), sheetsChanged];
  }

  /**
   * The actor that a local field names or, in an amendment, the card's target of that type.
   * @param {string} name
   * @param {string} type
   */
  chosen(name, type) {
    const uuids = this.card ? (this.card.targets ?? []) : [this.values[name] ?? ""];
    return uuids.map((uuid) => find(uuid)?.actor).find((actor) => isA(actor, type));
  }

  /**
   * The fields above the pool, which say what the roll is for.
   * @param {Actor.Implementation} _roller
   * @returns {Form}
   */
  purposeFields(_roller) {
    return [];
  }

  /**
   * The fields below the pool, which concern the opponent.
   * @returns {Form}
   */
  opponentFields() {
    return [];
  }

  /**
   * The action's targets other than vehicles: an opponent, a patient, a challenge or a conflict.
   * @returns {(string | undefined)[]}
   */
  purposeTargets() {
    return [];
  }

  /**
   * What leaving the skill empty means, or null if the pool does not start from a skill.
   * @returns {string | null}
   */
  usualSkill() {
    return t("ml.pick_one");
  }

  /**
   * Those who may be asked to help.
   * @param {Actor.Implementation} roller
   * @returns {Actor.Implementation[]}
   */
  friends(roller) {
    return roller.hasPlayerOwner ? playerCharacters() : selected(MOONLIGHT);
  }

  /** @override */
  targets() {
    const { draw, against } = this.action();
    return [...this.purposeTargets(), draw?.vehicle, against?.vehicle].filter(Boolean);
  }

  /** @override */
  fields() {
    const { actor, card, values } = this;
    if (!actor) return [];
    const friends = actorChoices(this.friends(actor).filter(({ uuid }) => uuid !== actor.uuid));
    const helpers = friends.map(([uuid, name]) => personTick("helpers", { uuid, name }));
    const ticked = friends.flatMap(([uuid]) => (values.helpers.includes(uuid) && find(uuid)?.actor) || []);
    const assistants = card ? helpersOn(card) : ticked.map((each) => ({ uuid: each.uuid, actor: each }));
    return [
      // Each of the present helpers adds their own entry to `assists`.
      computed("draw", { ...values.draw, assists: {} }),
      actorHeading(this),
      this.purposeFields(actor),
      drawFields(this, "draw", actor, this.usualSkill()),
      !card &&
        row(
          helpers.length > 0 && ticks(html`<span class="ep-hint">${t("ml.helpers")}</span>`, helpers),
          this.#vehicleField("draw"),
        ),
      game.user.isGM && assistants.map((helper) => assistFields(this, helper)),
      this.opponentFields(),
    ];
  }

  /** @param {string} path */
  #vehicleField(path) {
    const vehicles = this.card || !this.takesVehicle ? [] : actorChoices(vehiclesAtHand());
    return vehicles.length > 0 && choice(`${path}.vehicle`, t("ml.aboard"), [["", "—"], ...vehicles]);
  }

  /**
   * The opponent's pool. The GM has all of it; a player may only name the skill, if they may read that sheet.
   * @param {Actor.Implementation | undefined} foe
   * @param {string} usual What leaving the skill empty means.
   * @param {Form} [otherwise] Shown while no skill is named.
   * @returns {Form}
   */
  againstFields(foe, usual, otherwise) {
    // What was chosen for one opponent's pool means nothing for the next.
    if (this.#facing && this.#facing !== foe?.uuid) delete this.values.against;
    this.#facing = foe?.uuid;
    if (!foe) return carried("against");
    const pool = game.user.isGM
      ? [drawFields(this, "against", foe, usual), row(this.#vehicleField("against"))]
      : isKnown(foe) && choice("against.skill", t("ml.their_skill"), skillChoices(foe, usual));
    const title = t("ml.facing", { name: shownName(foe) });
    return [carried("against"), section(title, pool, !this.values.against?.skill && otherwise)];
  }

  /** @override */
  get verb() {
    return t("ml.roll");
  }
}
