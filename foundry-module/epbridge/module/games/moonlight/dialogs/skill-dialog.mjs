import { CHOICES } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { namesOf } from "../../../ui/forms/actor-fields.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { carried, choice, computed, note, number, radios, row, tick } from "../../../ui/forms/fields.mjs";
import { MOONLIGHT, actorChoices, openChallenges, opponentsOf, sheetOf, strayTargets } from "../actors.mjs";
import { difficultyField } from "./difficulty.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

/** The two kinds of test in a challenge. */
export const STAGES = CHOICES.RollPool.stage;

/**
 * A skill test. Its local field `scope` says what it is rolled against: a difficulty ("alone"), the targeted
 * character ("opposed"), or a challenge (one of the `STAGES`).
 */
export class SkillDialog extends PoolDialog {
  /** @override */
  takesVehicle = true;

  /** @param {import("../../../ui/forms/action-dialog.mjs").Opening} opening */
  constructor(opening) {
    super(opening);
    const [{ values }, challenge] = [this, openChallenges().at(-1)];
    // Chosen now, so that if the challenge ends meanwhile, the test is refused and does not become a plain one.
    values.challenge ??= challenge && referenceTo(challenge);
    values.difficulty ??= FIELDS.RollPool.difficulty.initial;
    // A click on a skill names no type of action, and gets the likeliest scope.
    if (values.type) values.scope = values.type === "ml.oppose" ? "opposed" : (values.stage ?? "alone");
    else values.scope = opponentsOf(this.actor).length > 0 ? "opposed" : challenge ? STAGES[0] : "alone";
  }

  get #isOpposed() {
    return this.values.scope === "opposed";
  }

  get #foe() {
    if (!this.#isOpposed) return undefined;
    if (this.card) return this.chosen("foe", MOONLIGHT);
    const foes = opponentsOf(this.actor);
    return foes.length === 1 ? foes[0] : foes.find((foe) => referenceTo(foe) === this.values.foe);
  }

  /** @override */
  purposeTargets() {
    return [STAGES.includes(this.values.scope) ? this.values.challenge : this.#foe && referenceTo(this.#foe)];
  }

  /**
   * @override
   * @param {Actor.Implementation} roller
   */
  friends(roller) {
    return super.friends(roller).filter(({ uuid }) => uuid !== this.#foe?.uuid);
  }

  #scopes() {
    const { card, values } = this;
    if (card?.action.type === "ml.oppose") return [];
    const staged = card ? /** @type {Wire.RollPool} */ (card.action).stage : values.challenge;
    const opposed = !card && (opponentsOf(this.actor).length > 0 || this.#isOpposed);
    return ["alone", ...(opposed ? ["opposed"] : []), ...(staged ? STAGES : [])];
  }

  /**
   * @override
   * @param {Actor.Implementation} roller
   */
  purposeFields(roller) {
    const scopes = choicesOf("ml.scope", this.#scopes());
    return [
      computed("type", this.#isOpposed ? "ml.oppose" : "ml.test"),
      scopes.length > 1 && radios("scope", t("ml.scope.label"), scopes, { bare: true, local: true }),
      this.#isOpposed ? this.#opposedFields(roller) : difficultyField(this.values.difficulty),
      STAGES.includes(this.values.scope) && this.#challengeFields(),
    ];
  }

  /** @param {Actor.Implementation} roller */
  #opposedFields(roller) {
    const foes = this.card ? [] : actorChoices(opponentsOf(roller));
    return [
      carried("psi"),
      carried("their_choice"),
      foes.length > 1 && choice("foe", t("ml.opponent"), [["", t("ml.pick_one")], ...foes], { local: true }),
      sheetOf(roller).is_async && tick("psi", t("ml.by_psi")),
    ];
  }

  #challengeFields() {
    const challenges = this.card ? [] : openChallenges();
    const award = { ...FIELDS.RollPool.award, placeholder: t("ml.by_the_book") };
    return [
      computed("stage", this.values.scope),
      row(
        challenges.length > 1 &&
          choice("challenge", t("ml.challenge.name"), actorChoices(challenges), { local: true }),
        game.user.isGM && number("award", t("ml.challenge.award"), award),
      ),
    ];
  }

  /** @override */
  opponentFields() {
    if (this.#isOpposed) {
      const usual = this.values.their_choice ? "—" : t("ml.same_if_any");
      return this.againstFields(this.#foe, usual, tick("their_choice", t("ml.their_choice")));
    }
    const names = !this.card && namesOf(strayTargets().map(({ document }) => document));
    return names && note(t("ml.cannot_oppose", { names }));
  }
}
