// Whom a key, a link or a macro acts for: the selected tokens, or else the user's own character.

/** @typedef {(actor: any) => unknown} Fits */

/** @param {Fits} fits */
export const selectedTokens = (fits) =>
  (canvas.tokens?.controlled ?? [])
    .filter(({ actor }) => actor && fits(actor))
    .map(({ document }) => document);

/**
 * Each once, however many of its tokens are selected.
 * @param {Fits} fits
 */
export const selectedActors = (fits) => [
  ...new Set(selectedTokens(fits).flatMap(({ actor }) => actor ?? [])),
];

/**
 * The character that this user has chosen in Foundry. A player who has chosen none may own just one.
 * @param {Fits} fits
 * @returns {Actor.Implementation[]} One, or none.
 */
export function ownActors(fits) {
  const { character, isGM } = game.user;
  if (character && fits(character)) return [character];
  const owned = isGM ? [] : game.actors.filter((actor) => Boolean(fits(actor)) && actor.isOwner);
  return owned.length === 1 ? owned : [];
}

/** @param {Fits} fits */
export function actorsAtHand(fits) {
  const selected = selectedActors(fits);
  return selected.length > 0 ? selected : ownActors(fits);
}
