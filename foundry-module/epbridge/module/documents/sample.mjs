// Adds the demo's scene, characters and journal to a world, so that a new one has something to play.

import { backdrop } from "../core/compat.mjs";
import { MOD } from "../core/ids.mjs";
import { gameById } from "../core/registry.mjs";

const DEMO = "modules/epbridge-demo/";

/** Installing copies the demo into the module. On the practice table it is a package of its own. */
const folder = () => (game.modules.has("epbridge-demo") ? DEMO : `modules/${MOD}/sample/`);

/** @param {string} system */
export const hasSample = (system) =>
  game.scenes.some(({ flags }) => /** @type {any} */ (flags)[MOD]?.sample === system);

/**
 * Loads a game's sample, in this user's language, with new ids and with its pictures' paths corrected.
 * @param {string} system
 */
async function read(system) {
  const file = gameById(system)?.sample;
  const response = await fetch(folder() + file);
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const text = await response.text();
  const { actors, scenes, journal } = JSON.parse(text);
  const ids = new Map([...actors, ...scenes, ...journal].map(({ _id }) => [_id, foundry.utils.randomID()]));
  // An id may stand alone, or be part of a link in the journal.
  const renumbered = text.replace(/\b\w{16}\b/g, (word) => ids.get(word) ?? word);
  return JSON.parse(renumbered, (_, value) => {
    if (typeof value === "string") return value.replace(DEMO, folder());
    return value?.en && value.fr ? (value[game.i18n.lang] ?? value.en) : value;
  });
}

/**
 * Gives every player the rights that one of the demo's players had, since those users are not in this world.
 * @param {{ownership: Record<string, number>}} actor
 */
function forAnyPlayer({ ownership, ...actor }) {
  return { ...actor, ownership: { default: Math.max(...Object.values(ownership)) } };
}

/**
 * Creates the sample's documents, and deletes them again if any fails. Players are brought to the scene only
 * if the world had no actors yet.
 * @param {string} system
 */
export async function addSample(system) {
  const { actors, scenes, journal, combats = [] } = await read(system);
  const [{ background, ...scene }, isNewWorld] = [scenes[0], game.actors.size === 0];
  const own = { active: false, padding: 0, tokenVision: false, flags: { [MOD]: { sample: system } } };
  /** @type {[any, object[]][]} */
  const batches = [
    [Actor, actors.map(forAnyPlayer)],
    [CONFIG.Scene.documentClass, [{ ...scene, ...backdrop(background.src, scene.name), ...own }]],
    [CONFIG.JournalEntry.documentClass, journal],
    [CONFIG.Combat.documentClass, combats.map((/** @type {any} */ { _id, ...fight }) => fight)],
  ];
  /** @type {any[]} */
  const made = [];
  try {
    for (const [documents, data] of batches) {
      const batch = await documents.createDocuments(data, { keepId: true });
      made.push(...batch);
      if (batch.length < data.length) throw new Error(`${documents.documentName}.createDocuments`);
    }
  } catch (error) {
    for (const document of made.reverse()) await document.delete();
    throw error;
  }
  await game.scenes.get(scene._id)?.[isNewWorld ? "activate" : "view"]();
}
