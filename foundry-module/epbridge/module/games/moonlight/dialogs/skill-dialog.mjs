import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import {
  choicesOf,
  labelled,
  named,
  numberBox,
  picker,
  segments,
  tickBox,
} from "../../../ui/forms/controls.mjs";
import { targetsChanged } from "../../../ui/targets.mjs";
import { MOONLIGHT, actorChoices, openChallenges, opponentsOf, sheetOf, strayTargets } from "../actors.mjs";
import { difficultyField } from "./difficulty.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

export const STAGES = ["primary", "secondary"];

/** A skill against a difficulty, in a challenge, or against the targeted character. */
export class SkillDialog extends PoolDialog {
  /** @override */
  takesVehicle = true;

  /** @param {import("../../../ui/forms/action-dialog.mjs").Subject} subject */
  constructor(subject) {
    super(subject);
    // Fixed now, so that a challenge which ends meanwhile refuses the test instead of dropping out of it.
    const challenge = openChallenges().at(-1);
    const scope = opponentsOf(this.roller).length > 0 ? "opposed" : challenge ? "primary" : "alone";
    const difficulty = String(FIELDS.RollPool.difficulty.initial);
    Object.assign(this.values, {
      scope,
      difficulty,
      challenge: challenge ? referenceTo(challenge) : "",
      ...this.values,
    });
  }

  /**
   * @override
   * @param {any} action
   */
  static valuesOf(action) {
    return {
      ...super.valuesOf(action),
      scope: action.type === "ml.oppose" ? "opposed" : (action.stage ?? "alone"),
    };
  }

  get #foe() {
    if (this.card) return this.chosen("foe", MOONLIGHT);
    const foes = opponentsOf(this.roller);
    return foes.length === 1 ? foes[0] : foes.find((foe) => referenceTo(foe) === this.values.foe);
  }

  /** @override */
  signals() {
    return [...super.signals(), targetsChanged];
  }

  /** @override */
  purpose() {
    const [{ scope, challenge, psi, their_choice }, foe] = [this.values, this.#foe];
    if (scope === "opposed") {
      const action = {
        type: "ml.oppose",
        against: this.againstDraw(foe),
        psi: Boolean(psi),
        their_choice: Boolean(their_choice),
      };
      return { action, targets: foe ? [referenceTo(foe)] : [] };
    }
    const action = { type: "ml.test", difficulty: this.number("difficulty") };
    if (!STAGES.includes(scope)) return { action };
    return { action: { ...action, stage: scope, award: this.optional("award") }, targets: [challenge] };
  }

  /**
   * @override
   * @param {Actor.Implementation} roller
   */
  friends(roller) {
    const foe = this.values.scope === "opposed" ? this.#foe : undefined;
    return super.friends(roller).filter(({ uuid }) => uuid !== foe?.uuid);
  }

  /** @override */
  foeView() {
    const { values } = this;
    if (values.scope !== "opposed") {
      const names = this.card
        ? ""
        : strayTargets()
            .map(({ document }) => document.name)
            .join(", ");
      return names ? html`<p class="ep-hint">${t("ml.cannot_oppose", { names })}</p>` : null;
    }
    const choice = tickBox(named("their_choice"), values.their_choice, t("ml.their_choice"));
    return this.foeFields(this.#foe, values.their_choice ? "—" : t("ml.same_if_any"), choice);
  }

  #scopes() {
    const { card, values } = this;
    if (card?.action.type === "ml.oppose") return [];
    const staged = card ? /** @type {Wire.RollPool} */ (card.action).stage : values.challenge;
    const opposed = !card && (opponentsOf(this.roller).length > 0 || values.scope === "opposed");
    return ["alone", ...(opposed ? ["opposed"] : []), ...(staged ? STAGES : [])];
  }

  /**
   * @override
   * @param {Actor.Implementation} roller
   */
  purposeFields(roller) {
    const [{ values }, scopes, challenges] = [this, this.#scopes(), this.card ? [] : openChallenges()];
    const scope =
      scopes.length > 1 &&
      segments("scope", values.scope, t("ml.scope.label"), choicesOf("ml.scope", scopes));
    if (values.scope === "opposed") {
      const foes = this.card ? [] : actorChoices(opponentsOf(roller));
      const foe =
        foes.length > 1 &&
        labelled(t("ml.opponent"), picker(named("foe"), values.foe, [["", t("ml.pick_one")], ...foes]));
      return html`${scope}${foe}${sheetOf(roller).is_async && tickBox(named("psi"), values.psi, t("ml.by_psi"))}`;
    }
    const award = numberBox(named("award"), values.award, FIELDS.RollPool.award, t("ml.by_the_book"));
    return html`${scope}${difficultyField(values.difficulty)}
      ${
        STAGES.includes(values.scope) &&
        html`<div class="ep-row" data-key="challenge">
          ${challenges.length > 1 && labelled(t("ml.challenge.name"), picker(named("challenge"), values.challenge, actorChoices(challenges)))}
          ${game.user.isGM && labelled(t("ml.challenge.award"), award)}</div>`
      }`;
  }
}
