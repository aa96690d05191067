import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choice, number, row } from "../../../ui/forms/fields.mjs";
import { CONFLICT, MOONLIGHT, actorChoices, isKnown, targeted } from "../actors.mjs";
import { participantsOf, usualSkillIn } from "../models/participants.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

/** One exchange of a conflict, against someone on the other side. */
export class ExchangeDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.conflict.exchange" } };

  /** @override */
  takesVehicle = true;

  /** @param {import("../../../ui/forms/action-dialog.mjs").Opening} opening */
  constructor(opening) {
    super(opening);
    const foes = this.#standing({ allied: false });
    const foe = foes.find((actor) => targeted(MOONLIGHT).includes(actor)) ?? foes.at(0);
    this.values.foe = foe && referenceTo(foe);
  }

  get #conflict() {
    return this.chosen("conflict", CONFLICT);
  }

  /** The chosen opponent. If they leave the conflict or go out of sight, there is none until the user picks again. */
  get #foe() {
    const foe = this.chosen("foe", MOONLIGHT);
    return this.card || (foe && this.#standing({ allied: false }).includes(foe)) ? foe : undefined;
  }

  /** @param {Actor.Implementation | undefined} actor */
  #participant(actor) {
    return this.#conflict && participantsOf(this.#conflict).find((each) => each.actor.uuid === actor?.uuid);
  }

  /**
   * Those who are still in the conflict, on the roller's side or on the other.
   * @param {{allied: boolean}} side
   */
  #standing({ allied }) {
    const own = this.#participant(this.actor)?.side;
    return (this.#conflict ? participantsOf(this.#conflict) : [])
      .filter(({ side, hasReserve, out }) => (side === own) === allied && hasReserve && !out)
      .map(({ actor }) => actor);
  }

  /**
   * A player is not told what an NPC rolls.
   * @param {Actor.Implementation | undefined} actor
   */
  #usualSkillOf(actor) {
    if (!this.#conflict || !actor || !isKnown(actor)) return t("ml.conflict.usual_skill");
    return usualSkillIn(this.#conflict, this.#participant(actor)?.skill);
  }

  /** @override */
  usualSkill() {
    return this.#usualSkillOf(this.actor);
  }

  /** @override */
  friends() {
    return this.#standing({ allied: true });
  }

  /** @override */
  purposeTargets() {
    return [this.#foe && this.values.foe, this.values.conflict];
  }

  /** @override */
  purposeFields() {
    const foes = actorChoices(this.#standing({ allied: false }));
    if (!this.#foe) foes.unshift(["", t(foes.length > 0 ? "ml.pick_one" : "ml.conflict.nobody")]);
    return row(
      !this.card && choice("foe", t("ml.opponent"), foes, { local: true }),
      number("extra_damage", t("ml.conflict.extra"), FIELDS.ConflictExchange.extra_damage),
    );
  }

  /** @override */
  opponentFields() {
    return this.againstFields(this.#foe, this.#usualSkillOf(this.#foe));
  }
}
