// Creates and deletes whole actors, as a patch says.

import { MOD } from "../core/ids.mjs";
import { linkedTokens } from "../core/lookup.mjs";
import { actorData } from "../documents/from-sheets.mjs";
import { find } from "../documents/snapshots.mjs";
import { link } from "./link.mjs";
import { attempt } from "./writes.mjs";

/**
 * The picture, folder, owners and token that a new actor copies from the one named in `like`.
 * @param {Wire.NewActor} made
 */
function copiedFromModel({ name, sheet, like }) {
  /** @type {any} */
  const model = find(like ?? "")?.actor.toObject() ?? { type: sheet.type, prototypeToken: {} };
  const { type, img, folder, ownership, prototypeToken } = model;
  // A token that hides its actor's name goes on hiding it.
  const tokenName = prototypeToken.name === model.name ? name : prototypeToken.name;
  const token = { ...prototypeToken, name: tokenName, actorLink: true, appendNumber: false };
  return { name, type, img, folder, ownership, prototypeToken: token };
}

/**
 * @param {string} uuid
 * @param {Wire.NewActor} made
 */
export async function createActor(uuid, made) {
  const {
    tokens: _tokens,
    items = [],
    ...document
  } = made.other_data ? JSON.parse(made.other_data) : copiedFromModel(made);
  const own = actorData(made.sheet);
  const data = { ...document, _id: uuid.split(".")[1], system: own.system, items: [...own.items, ...items] };
  await Actor.create(data, { keepId: true, .../** @type {{}} */ ({ [MOD]: true }) });
}

/**
 * Puts back those of a deleted actor's tokens that are still missing. It is safe to repeat, since the relay
 * may have stopped just after it created the actor.
 * @param {Wire.NewActor} made
 */
export async function restoreTokens(made) {
  for (const [id, token] of JSON.parse(made.other_data || "{}").tokens ?? []) {
    const scene = game.scenes.get(id);
    if (scene && !scene.tokens.has(token._id))
      await link.leased(() => attempt(scene.createEmbeddedDocuments("Token", [token], { keepId: true })));
  }
}

/**
 * Its linked tokens go first, since they could not be found afterwards.
 * @param {Actor.Implementation} actor
 */
export async function deleteActor(actor) {
  for (const token of linkedTokens(actor)) await token.delete();
  await actor.delete();
}
