// Calls the hooks and advances the world's clock as Foundry's own tracker would, for other modules' sake.

/** The options for an update that only reorders a fight, so that Foundry does not take it for a new turn. */
export const quietly = () => /** @type {{}} */ ({ turnEvents: false });

/**
 * Calls Foundry's hook for a move. Listeners may add to `changes` and to the options, as they usually can.
 * @param {Combat.Implementation} combat
 * @param {{round: number, turn: number | null}} changes
 * @param {Wire.Progress["now"]} from
 * @param {Wire.Progress["now"]} to
 * @param {boolean} back
 * @returns {object} The options for the update that makes the move, which also advance the world's time.
 */
export function announceMove(combat, changes, from, to, back) {
  const [before, after] = [from?.turn ?? 0, to?.turn ?? 0];
  if (before === after && from?.phase === to?.phase && from?.acting === to?.acting) return {};
  // No time has passed when the first turn begins.
  const delta = (Math.max(1, after) - Math.max(1, before)) * CONFIG.time.roundTime;
  const options = { direction: back ? -1 : 1, worldTime: { delta } };
  const call = /** @type {(hook: string, ...details: unknown[]) => unknown} */ (Hooks.callAll.bind(Hooks));
  if (before === 0 && after > 0) call("combatStart", combat, changes);
  else if (before !== after) call("combatRound", combat, changes, options);
  else if (after > 0) call("combatTurn", combat, changes, options);
  return options;
}
