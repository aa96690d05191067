/** @typedef {{derived: {seal: string, statuses: string[]}}} StoredSystem What every playable actor stores. */

/**
 * An actor's `system` as it is in the database, which active effects have not touched.
 * @param {Actor.Implementation} actor
 */
export const storedSystem = (actor) =>
  /** @type {StoredSystem} */ (/** @type {unknown} */ (actor.toObject().system));
