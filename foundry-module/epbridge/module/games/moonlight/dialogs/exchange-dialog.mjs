import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { labelled, named, numberBox, picker } from "../../../ui/forms/controls.mjs";
import { CONFLICT, MOONLIGHT, actorChoices, isKnown, targeted } from "../actors.mjs";
import { participantsOf, usualSkillIn } from "../models/participants.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

export class ExchangeDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.conflict.exchange" } };

  /** @override */
  takesVehicle = true;

  /** @param {import("../../../ui/forms/action-dialog.mjs").Subject} subject */
  constructor(subject) {
    super(subject);
    const foes = this.#standing({ allied: false });
    const foe = foes.find((actor) => targeted(MOONLIGHT).includes(actor)) ?? foes.at(0);
    this.values.foe = foe ? referenceTo(foe) : "";
  }

  get #conflict() {
    return this.chosen("conflict", CONFLICT);
  }

  /** One who has gone out of the conflict, or out of sight, is not replaced unasked. */
  get #foe() {
    const foe = this.chosen("foe", MOONLIGHT);
    return this.card || (foe && this.#standing({ allied: false }).includes(foe)) ? foe : undefined;
  }

  /** @param {Actor.Implementation | undefined} actor */
  #placeOf(actor) {
    return this.#conflict && participantsOf(this.#conflict).find((each) => each.actor.uuid === actor?.uuid);
  }

  /** @param {{allied: boolean}} side */
  #standing({ allied }) {
    const own = this.#placeOf(this.roller)?.side;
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
    return usualSkillIn(this.#conflict, this.#placeOf(actor)?.skill);
  }

  /** @override */
  usualSkill() {
    return this.#usualSkillOf(this.roller);
  }

  /** @override */
  friends() {
    return this.#standing({ allied: true });
  }

  /** @override */
  purpose() {
    const [against, extra_damage] = [this.againstDraw(this.#foe), this.number("extra_damage")];
    return {
      action: { type: "ml.exchange", against, extra_damage },
      targets: [this.#foe ? this.values.foe : "", this.values.conflict],
    };
  }

  /** @override */
  purposeFields() {
    const { foe, extra_damage } = this.values;
    const foes = actorChoices(this.#standing({ allied: false }));
    if (!this.#foe) foes.unshift(["", t(foes.length > 0 ? "ml.pick_one" : "ml.conflict.nobody")]);
    return html`<div class="ep-row" data-key="exchange">
        ${!this.card && labelled(t("ml.opponent"), picker(named("foe"), foe, foes))}
        ${labelled(t("ml.conflict.extra"), numberBox(named("extra_damage"), extra_damage, FIELDS.ConflictExchange.extra_damage, 0))}
      </div>`;
  }

  /** @override */
  foeView() {
    return this.foeFields(this.#foe, this.#usualSkillOf(this.#foe));
  }
}
