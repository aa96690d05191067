// Foundry's own tracker buttons, sent through the bridge.

import { currentMode } from "../../../core/compat.mjs";
import { isHiddenCombatant } from "../../../core/visibility.mjs";
import { act } from "../../../net/requests.mjs";
import { isOurs, progressOf, rowOf, uuidOf } from "./progress.mjs";

/** @import { Step } from "../../../core/registry.mjs" */

/**
 * @param {Combat.Implementation} combat
 * @param {Step["move"]} move
 * @param {string} [by]
 */
export async function step(combat, move, by) {
  const [id, from] = [String(combat.id), progressOf(combat).step];
  await act({ type: "step", combat: id, from, move, by }, `${id} ${from}`);
}

/**
 * Whether its cards are for the GM alone. Only an NPC's are: a hidden character's player must see their own.
 * @param {Combatant.Implementation} combatant
 */
export const actsInSecret = (combatant) => combatant.isNPC && isHiddenCombatant(combatant);

/**
 * @param {Combat.Implementation} combat
 * @param {Combatant.Implementation[]} combatants
 */
async function rollInitiative(combat, combatants) {
  // The GM may roll a score again; a player, only one that the GM has cleared.
  const again = combatants.some(
    (each) => (game.user.isGM && each.initiative !== null) || rowOf(each)?.marks.cleared,
  );
  /** @type {Wire.RollInitiative} */
  const action = { type: "ep.initiative", combat: String(combat.id), turn: Math.max(1, combat.round), again };
  for (const secret of [false, true]) {
    const actors = combatants.flatMap((each) => (actsInSecret(each) === secret && uuidOf(each)) || []);
    // A blind roll waits for the GM, which would leave the tracker empty. The score shows there anyway.
    const mode = secret ? "secret" : currentMode().replace("blind", "gm");
    const intent = /** @type {Wire.Act} */ ({ type: "act", action, actors, mode });
    if (actors.length > 0) await act(intent, `${combat.id} initiative ${actors}`);
  }
}

/**
 * Extends the world's combat class. A fight with no Eclipse Phase character keeps Foundry's behaviour.
 * @param {typeof Combat} Base
 */
export function withPhases(Base) {
  return class PhasedCombat extends Base {
    /**
     * @param {Step["move"]} move
     * @param {() => Promise<unknown>} otherwise
     */
    async #go(move, otherwise) {
      const combat = /** @type {Combat.Implementation} */ (/** @type {unknown} */ (this));
      await (isOurs(combat) ? step(combat, move) : otherwise());
      return this;
    }

    /** @override */
    startCombat() {
      return this.#go("next", () => super.startCombat());
    }

    /** @override */
    nextTurn() {
      return this.#go("next", () => super.nextTurn());
    }

    /** @override */
    previousTurn() {
      return this.#go("back", () => super.previousTurn());
    }

    /** @override */
    nextRound() {
      return this.#go("next_turn", () => super.nextRound());
    }

    /** @override */
    previousRound() {
      return this.#go("back_turn", () => super.previousRound());
    }

    /**
     * @override
     * @param {string | string[]} ids
     * @param {any} [options]
     */
    async rollInitiative(ids, options) {
      const combatants = [ids].flat().flatMap((id) => this.combatants.get(id) ?? []);
      const foreign = combatants.filter((each) => !uuidOf(each)).map((each) => String(each.id));
      if (foreign.length > 0) await super.rollInitiative(foreign, options);
      const ours = combatants.filter((each) => uuidOf(each) && each.isOwner);
      await rollInitiative(/** @type {any} */ (this), ours);
      return this;
    }

    /**
     * Sorts by the bridge's ranks, with unranked newcomers last. Foundry calls this without `this`.
     * @override
     * @param {Combatant.Implementation} a
     * @param {Combatant.Implementation} b
     */
    _sortCombatants(a, b) {
      const [first, second] = [a, b].map((each) => rowOf(each)?.rank ?? Number.MAX_SAFE_INTEGER);
      return first - second || Reflect.get(Base.prototype, "_sortCombatants")(a, b);
    }
  };
}
