// What shared code needs to know of each game and of its actor types. `main.mjs` adds the games.

import { MOD } from "./ids.mjs";
import { Signal } from "./signal.mjs";

/**
 * @typedef {object} ActorType An actor type that the bridge has rules for.
 * @property {(actor: Actor.Implementation, system: any) => Wire.Snapshot["sheet"]} inputs What the rules may read.
 * @property {() => unknown} rules The world's choices that its derived figures depend on.
 * @property {string[]} statuses The icons that follow its derived figures.
 * @property {string[]} [overlays] Those of its statuses that cover the whole token.
 * @property {Record<string, object>} [blanks] By collection: what a new entry holds before anything is typed in it.
 * @property {Record<string, string>} [barNames] By attribute: the language key of a token bar's name.
 * @property {(token: TokenDocument.Implementation, hud: HTMLElement) => void} [extendHud]
 */

/** @typedef {{key: string, label: string, run(): unknown}} Tool A button beside the status light. */

/**
 * @typedef {object} DialogClass The dialog of one type of action.
 * @property {(card: Wire.Card) => unknown} amend
 * @property {(act: Omit<Wire.Act, "type">) => unknown} retry
 * @property {(act: Omit<Wire.Act, "type">) => boolean} mustAsk
 */

/**
 * @typedef {object} Step A press on one of the combat tracker's buttons. It rolls nothing and makes no card.
 * @property {"step"} type
 * @property {string} combat
 * @property {number} from The step that the sender was looking at.
 * @property {"next" | "back" | "next_turn" | "back_turn" | "delay" | "interrupt"} move
 * @property {string} [by]
 */

/**
 * @typedef {object} Tracker For a game that runs Foundry's combat tracker. The relay calls all but `runs`.
 * @property {(combat: Combat.Implementation) => boolean} runs Whether that fight is this game's.
 * @property {() => void} watch Starts following the changes to fights.
 * @property {() => void} refresh Brings every fight up to date, when this tab becomes the relay.
 * @property {(intent: Wire.Submit["intent"], user: User.Implementation) => Promise<void>} admit Runs before
 *   any intent goes to the bridge, and may refuse it.
 * @property {(request: string, step: Step, user: User.Implementation) => Promise<void>} takeStep
 */

/** @typedef {{combat: string, action: number}} During The action of a fight in which a card was made. */

/**
 * @typedef {object} Offers For a game whose cards have buttons that expire. A `life` names a rule of expiry.
 * @property {(card: Wire.Card) => During | undefined} duringOf Stored on a new card.
 * @property {(card: Wire.Card, followUp: Wire.FollowUp) => string} lifeOf
 * @property {(card: Wire.Card, offer: Wire.Offer) => string | null} lifeOfAnswer Null if it never expires.
 * @property {(card: string, actor: string, life: any) => boolean} isOpen
 * @property {(followUp: Wire.FollowUp) => boolean} keepsTargets Whether it goes at its card's targets.
 */

/**
 * @typedef {object} Sight For a game whose actions would reveal a token that is behind a wall or in the dark.
 * @property {(action: Wire.Act["action"]) => boolean} isNeeded
 * @property {(action: Wire.Act["action"]) => boolean} isWaived Whether its options say that the target is unseen.
 */

/**
 * @typedef {object} Game
 * @property {string} id Its value in the `system` setting.
 * @property {string} prefix What the types of its actions begin with.
 * @property {Record<string, ActorType>} actorTypes
 * @property {string} defaultType
 * @property {(actor: any) => boolean} isCharacter Whether its actions can be aimed at that actor.
 * @property {Record<string, DialogClass>} dialogs By type of action. A card with none can be undone, not amended.
 * @property {() => Tool[]} tools This user's.
 * @property {string} sample The demo's file that holds its sample scene.
 * @property {() => void} registerSettings
 * @property {() => Wire.WorldSettings} settings Its part of the world's settings, as the bridge reads them.
 * @property {Record<string, string[]>} [firstRun] The settings that the pairing dialog asks for, and their choices.
 * @property {() => void} init Registers its data models, sheets and hooks with Foundry.
 * @property {Tracker} [tracker]
 * @property {Offers} [offers]
 * @property {Sight} [sight]
 */

/** @type {Game[]} The first is a new world's. */
export const GAMES = [];
/** @type {Map<string, ActorType>} */
export const ACTOR_TYPES = new Map();
/** @type {Record<string, DialogClass>} */
export const DIALOGS = {};
/** @type {Tracker[]} */
export const TRACKERS = [];

export const toolsChanged = new Signal();

/** @param {Game} added */
export function addGame(added) {
  GAMES.push(added);
  for (const [type, actorType] of Object.entries(added.actorTypes)) ACTOR_TYPES.set(type, actorType);
  Object.assign(DIALOGS, added.dialogs);
  if (added.tracker) TRACKERS.push(added.tracker);
}

/** @param {unknown} actor */
export const actorTypeOf = (actor) => (actor instanceof Actor ? ACTOR_TYPES.get(actor.type) : undefined);

/**
 * @param {unknown} actor
 * @returns {actor is Actor.Implementation}
 */
export const isPlayable = (actor) => actorTypeOf(actor) !== undefined;

/** @param {string} id */
export const gameById = (id) => GAMES.find((each) => each.id === id);

/** @param {{type?: unknown} | undefined} action As a user sent it, so it may be malformed. */
export const gameOfAction = (action) => GAMES.find(({ prefix }) => String(action?.type).startsWith(prefix));

/** @param {unknown} dialogClass */
export const gameOfDialog = (dialogClass) =>
  GAMES.find(({ dialogs }) => Object.values(dialogs).some((each) => each === dialogClass));

/** It picks defaults and buttons only: every actor keeps its own game's sheet and rules. */
export const currentGame = () => gameById(game.settings.get(MOD, "system"));
