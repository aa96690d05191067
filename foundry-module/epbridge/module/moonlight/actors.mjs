// Moonlight's actor types, and finding them in the world.

import { referenceTo } from "../documents/lookup.mjs";
import { find } from "../documents/snapshots.mjs";
import { Signal } from "../signal.mjs";

export const MOONLIGHT = "epbridge.moonlight";
export const VEHICLE = "epbridge.vehicle";
export const CHALLENGE = "epbridge.challenge";
export const CONFLICT = "epbridge.conflict";

/** A window may show other actors than its own, whose changes do not redraw it by themselves. */
export const sheetsChanged = new Signal();

/**
 * @template T
 * @typedef {{[K in keyof T]-?: NonNullable<T[K]> extends object ? Whole<NonNullable<T[K]>> : T[K]}} Whole
 */

/**
 * @template T
 * @param {Actor.Implementation} actor
 */
const storedAs = (actor) => /** @type {T} */ (/** @type {unknown} */ (actor.toObject().system));

/** @type {(actor: Actor.Implementation) => Whole<Wire.MoonlightSheet> & {derived: Wire.Ailments, notes: string}} */
export const sheetOf = storedAs;
/** @type {(actor: Actor.Implementation) => Whole<Wire.ChallengeSheet> & {derived: Wire.ChallengeFigures}} */
export const challengeOf = storedAs;
/** @type {(actor: Actor.Implementation) => Whole<Wire.ConflictSheet> & {derived: Wire.ConflictFigures}} */
export const conflictOf = storedAs;

/**
 * @param {Actor.Implementation | null | undefined} actor
 * @param {...string} types
 */
export const isA = (actor, ...types) => Boolean(actor && types.includes(actor.type));

/**
 * Whether this user may see its numbers.
 * @param {Actor.Implementation} actor
 */
export const isKnown = (actor) => actor.hasPlayerOwner || actor.testUserPermission(game.user, "OBSERVER");

/** @param {string} type */
export const visible = (type) => game.actors.filter((actor) => isA(actor, type) && actor.visible);

export const openChallenges = () =>
  visible(CHALLENGE).filter((each) => challengeOf(each).derived.status === "open");

export const openConflicts = () => visible(CONFLICT).filter((each) => !conflictOf(each).closed);

export const playerCharacters = () =>
  game.actors.filter((actor) => isA(actor, MOONLIGHT) && actor.hasPlayerOwner);

/**
 * @param {Iterable<Token.Implementation>} tokens
 * @param {string[]} types
 */
const actorsOf = (tokens, types) =>
  [...tokens].flatMap(({ actor }) => (actor && isA(actor, ...types) ? actor : []));

/** @param {...string} types */
export const selected = (...types) => actorsOf(canvas.tokens?.controlled ?? [], types);

/** @param {...string} types */
export const targeted = (...types) => actorsOf(game.user.targets, types);

/** Whom this user plays, when no sheet says so. */
export function ownCharacter() {
  const own = [...selected(MOONLIGHT), game.user.character, ...(game.user.isGM ? [] : playerCharacters())];
  return own.find((actor) => isA(actor, MOONLIGHT) && actor?.isOwner) ?? null;
}

/**
 * Its token's name, which is the one that players know.
 * @param {Actor.Implementation} actor
 */
export const shownName = (actor) => find(referenceTo(actor))?.token?.name ?? actor.name;

/**
 * @param {Actor.Implementation[]} actors
 * @returns {import("../ui/controls.mjs").Choice[]}
 */
export const actorChoices = (actors) =>
  [...new Set(actors)].map((actor) => [referenceTo(actor), shownName(actor)]);
