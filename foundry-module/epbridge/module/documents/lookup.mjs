/**
 * Foundry throws, instead of finding nothing, for the actor of a token that has since been linked.
 * @param {string} uuid
 * @returns {any} The document, or null.
 */
export function lookUp(uuid) {
  try {
    return foundry.utils.fromUuidSync(uuid);
  } catch {
    return null;
  }
}
