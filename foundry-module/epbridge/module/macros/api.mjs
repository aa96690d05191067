// The functions that macros and other modules may call. They are public: see docs/macros.md.

import { currentMode } from "../core/compat.mjs";
import { Refusal, say, t } from "../core/i18n.mjs";
import { referenceTo } from "../core/lookup.mjs";
import { warnIfRefused } from "../core/notify.mjs";
import { truncateName } from "../documents/snapshots.mjs";
import { fire, openAttack } from "../games/eclipse-phase/combat/fire.mjs";
import { isCharacter } from "../games/eclipse-phase/models/character.mjs";
import { openTest, rollTest } from "../games/eclipse-phase/skill-tests/roll.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import { act } from "../net/requests.mjs";
import { readAmount, readNumber } from "../ui/forms/numbers.mjs";
import { selectedActors } from "../ui/selection.mjs";
import { defaultActors, findActor, findBasis, findWeapon } from "./find-by-name.mjs";

/** @param {unknown} given */
const actorsFrom = (given) => (given ? [given].flat().map(findActor) : defaultActors());

/**
 * Reads the options of direct damage.
 * @param {string | number} amount
 * @param {string} kind
 * @param {string | number} ap
 * @returns {Required<Pick<Wire.DealDamage, "type" | "amount" | "kind" | "ap">>}
 * @throws {Refusal}
 */
export function damageAction(amount, kind, ap) {
  const { choices } = FIELDS.DealDamage.kind;
  if (!choices.includes(kind)) {
    const slots = {
      field: t("damage.kind"),
      text: truncateName(String(kind)),
      choices: choices.join(", "),
    };
    throw new Refusal(say("number.not_listed", slots));
  }
  return {
    type: "ep.damage",
    amount: truncateName(
      readAmount(String(amount ?? ""), t(kind === "stress" ? "stress.value" : "damage.value")),
    ),
    kind: /** @type {NonNullable<Wire.DealDamage["kind"]>} */ (kind),
    ap: readNumber(String(ap), t("damage.ap"), FIELDS.DealDamage.ap),
  };
}

export const api = Object.freeze({
  /**
   * @param {string} what A skill or an aptitude.
   * @param {{actor?: unknown, modifier?: number | string, dialog?: boolean}} [options]
   */
  roll: (what, { actor, modifier = 0, dialog = false } = {}) =>
    warnIfRefused(() => {
      const actors = actorsFrom(actor);
      const options = {
        modifier: readNumber(String(modifier ?? 0), t("reason.modifier"), FIELDS.Modifier.value),
      };
      return (dialog ? openTest : rollTest)(actors, findBasis(actors, String(what ?? "")), options);
    }),

  /**
   * @param {string} [weapon]
   * @param {{actor?: unknown, dialog?: boolean}} [options]
   */
  attack: (weapon = "", { actor, dialog = false } = {}) =>
    warnIfRefused(() => {
      const [attacker, ...others] = actorsFrom(actor);
      if (others.length > 0) throw new Refusal(say("refusal.one_attacker"));
      return (dialog ? openAttack : fire)(attacker, findWeapon(attacker, String(weapon)));
    }),

  /**
   * @param {string | number} amount
   * @param {{actor?: unknown, kind?: string, ap?: number | string}} [options]
   */
  damage: (amount, { actor, kind = FIELDS.DealDamage.kind.initial, ap = 0 } = {}) =>
    warnIfRefused(() => {
      // Damage never defaults to the user's own character, which a slip would then hurt.
      const actors = (actor ? actorsFrom(actor) : selectedActors(isCharacter)).map(referenceTo);
      if (actors.length === 0) throw new Refusal(say("refusal.no_victim"));
      return act({ type: "act", action: damageAction(amount, kind, ap), actors, mode: currentMode() });
    }),
});
