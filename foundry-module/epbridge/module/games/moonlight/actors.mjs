// Moonlight's actor types, and finding them in the world.

import { nameOf } from "../../core/i18n.mjs";
import { referenceTo } from "../../core/lookup.mjs";
import { Signal } from "../../core/signal.mjs";
import { isSeen, knowsFigures, targetedTokens, whoIs } from "../../core/visibility.mjs";
import { find } from "../../documents/snapshots.mjs";
import { storedSystem } from "../../documents/stored.mjs";
import { actorsAtHand, selectedActors } from "../../ui/selection.mjs";

export const MOONLIGHT = "epbridge.moonlight";
export const VEHICLE = "epbridge.vehicle";
export const CHALLENGE = "epbridge.challenge";
export const CONFLICT = "epbridge.conflict";

/** Sent when a character, vehicle or conflict changes. Foundry redraws only that actor's own window. */
export const sheetsChanged = new Signal();

/**
 * @template T
 * @typedef {{[K in keyof T]-?: NonNullable<T[K]> extends object ? Whole<NonNullable<T[K]>> : T[K]}} Whole
 */

/**
 * @template T
 * @param {Actor.Implementation} actor
 */
const storedAs = (actor) => /** @type {T} */ (/** @type {unknown} */ (storedSystem(actor)));

/** @type {(actor: Actor.Implementation) => Whole<Wire.MoonlightSheet> & {derived: Wire.ConditionFigures}} */
export const sheetOf = storedAs;
/** @type {(actor: Actor.Implementation) => Whole<Wire.ChallengeSheet> & {derived: Wire.ChallengeFigures}} */
export const challengeOf = storedAs;
/**
 * @type {(actor: Actor.Implementation) => Omit<Whole<Wire.ConflictSheet>, "participants"> & {
 *   participants: Record<string, Whole<Wire.Participant> & {name: string}>,
 *   derived: Wire.ConflictFigures & {seal: string}}}
 */
export const conflictOf = storedAs;

/**
 * @param {Actor.Implementation | null | undefined} actor
 * @param {...string} types
 */
export const isA = (actor, ...types) => Boolean(actor && types.includes(actor.type));

/** @param {Actor.Implementation} actor */
const whoOf = (actor) => whoIs(actor, find(referenceTo(actor))?.token);

/**
 * Whether this user may know that it is there.
 * @param {Actor.Implementation} actor
 */
export const isShown = (actor) => isSeen(whoOf(actor));

/**
 * Whether this user may see its numbers.
 * @param {Actor.Implementation} actor
 */
export const isKnown = (actor) => knowsFigures(whoOf(actor));

/** @param {string} type */
export const visible = (type) => game.actors.filter((actor) => isA(actor, type) && actor.visible);

export const openChallenges = () =>
  visible(CHALLENGE).filter((each) => challengeOf(each).derived.status === "open");

export const openConflicts = () => visible(CONFLICT).filter((each) => !conflictOf(each).closed);

/** Every character in the world: those of the sidebar, then the unlinked tokens of every scene. */
export function everyCharacter() {
  const placed = game.scenes.contents.flatMap(({ tokens }) =>
    tokens.contents.flatMap(({ actor }) => actor ?? []),
  );
  return [...new Set([...game.actors, ...placed])].filter((actor) => isA(actor, MOONLIGHT));
}

export const playerCharacters = () =>
  game.actors.filter((actor) => isA(actor, MOONLIGHT) && actor.hasPlayerOwner);

/**
 * @param {Iterable<Token.Implementation>} tokens
 * @param {string[]} types
 */
const actorsOf = (tokens, types) =>
  [...tokens].flatMap(({ actor }) => (actor && isA(actor, ...types) ? actor : []));

/** @param {...string} types */
export const selected = (...types) => selectedActors((actor) => isA(actor, ...types));

/** @param {...string} types */
export const targeted = (...types) => actorsOf(targetedTokens(), types);

/**
 * The characters that this user is targeting, except the one who rolls.
 * @param {Actor.Implementation | undefined} roller
 */
export const opponentsOf = (roller) =>
  [...new Set(targeted(MOONLIGHT))].filter(({ uuid }) => uuid !== roller?.uuid);

/** The tokens that this user is targeting and that cannot oppose a test, such as a vehicle or a crate. */
export const strayTargets = () => targetedTokens().filter(({ actor }) => !isA(actor, MOONLIGHT));

/** The vehicles that this user can pick. Tokens are listed apart, since each has its own conditions. */
export const vehiclesAtHand = () => [
  ...targeted(VEHICLE),
  ...visible(VEHICLE).flatMap((vehicle) => {
    const placed = actorsOf(
      vehicle.getActiveTokens().filter((token) => token.visible),
      [VEHICLE],
    );
    return placed.length > 0 ? placed : [vehicle];
  }),
];

/** The character who rolls for this user outside a sheet: the selected token, or else their own character. */
export const ownCharacter = () => actorsAtHand((actor) => isA(actor, MOONLIGHT) && actor.isOwner).at(0);

/**
 * The name by which this user knows it.
 * @param {Actor.Implementation} actor
 */
export const shownName = (actor) => nameOf(whoOf(actor));

/**
 * @param {Actor.Implementation[]} actors
 * @returns {import("../../ui/forms/controls.mjs").Choice[]}
 */
export const actorChoices = (actors) =>
  [...new Set(actors)].filter(isShown).map((actor) => [referenceTo(actor), shownName(actor)]);
