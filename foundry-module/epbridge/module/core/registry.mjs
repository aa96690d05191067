// What the relay and the screen need to know of each game and each of its actor types. Games fill these in.

import { MOD } from "./ids.mjs";
import { Signal } from "./signal.mjs";

/**
 * @typedef {object} Kind An actor type that the bridge has rules for.
 * @property {(actor: Actor.Implementation, system: any) => Wire.Snapshot["sheet"]} inputs What the rules may read.
 * @property {() => unknown} rules The world's choices that its derived figures depend on.
 * @property {string[]} statuses The icons that follow its derived figures.
 * @property {(token: TokenDocument.Implementation, hud: HTMLElement) => void} [dressHud]
 *
 * @typedef {{key: string, label: string, run(): unknown}} Tool A button beside the status light.
 *
 * @typedef {object} GameSystem
 * @property {string} defaultType
 * @property {() => Tool[]} tools This user's.
 */

/** @type {Map<string, Kind>} */
export const KINDS = new Map();
/** @type {Map<string, GameSystem>} */
export const GAMES = new Map();

export const toolsChanged = new Signal();

/** @param {unknown} actor */
export const kindOf = (actor) => (actor instanceof Actor ? KINDS.get(actor.type) : undefined);

/**
 * @param {unknown} actor
 * @returns {actor is Actor.Implementation}
 */
export const isPlayable = (actor) => kindOf(actor) !== undefined;

/** It picks defaults and buttons only: every actor keeps its own game's sheet and rules. */
export const currentGame = () => GAMES.get(game.settings.get(MOD, "system"));
