// Decides what players may know of an actor: that it is there, its name, and its stats. The default is no.
// Windows ask here directly. For cards, snapshots carry the answer to the bridge, whose `visibility.py`
// applies it to reports.

import { linkedTokens, lookUp } from "./lookup.mjs";
import { Signal } from "./signal.mjs";

/**
 * Sent when what players can see may have changed. Anything that shows a name outside a card redraws on it.
 */
export const sightChanged = new Signal();

for (const hook of /** @type {const} */ ([
  "createToken",
  "deleteToken",
  "updateScene",
  "deleteScene",
  "canvasReady",
]))
  Hooks.on(hook, () => sightChanged.send());
Hooks.on("updateToken", (_, changed) => ("hidden" in changed || "name" in changed) && sightChanged.send());

const players = () => game.users.filter((user) => !user.isGM && user.role > CONST.USER_ROLES.NONE);

/**
 * Whether a token is on the active scene, or on one that a player is looking at. The scene that the GM is
 * looking at makes no difference.
 * @param {TokenDocument.Implementation} token
 */
const isAmongPlayers = ({ parent: scene }) =>
  Boolean(scene?.active) || players().some((user) => user.active && user.viewedScene === scene?.id);

/**
 * Whether the actor's own name is in every player's list of actors.
 * @param {Actor.Implementation} actor
 */
const isListed = (actor) =>
  players().length > 0 && players().every((user) => actor.testUserPermission(user, "LIMITED"));

/**
 * The token by which players know an actor, or would if it were not hidden.
 * @param {Actor.Implementation} actor
 * @param {TokenDocument.Implementation | null} token
 */
function tokenAmongPlayers(actor, token) {
  if (token && isAmongPlayers(token)) return token;
  // An unlinked token is a character of its own, so no other token can represent it.
  if (actor.isToken) return null;
  const linked = linkedTokens(actor).filter(isAmongPlayers);
  return linked.find((each) => !each.hidden) ?? linked.at(0) ?? null;
}

/**
 * An actor's name and visibility as players know them. The result is the same in every browser.
 * @param {Actor.Implementation} actor
 * @param {TokenDocument.Implementation | null} [token] The one through which it acts, if that is known.
 * @returns {Wire.Who}
 */
export function whoIs(actor, token = actor.token) {
  const [npc, present] = [!actor.hasPlayerOwner, tokenAmongPlayers(actor, token)];
  const named = present ?? token;
  const absent = npc && !present && (token !== null || !isListed(actor));
  return {
    type: "who",
    uuid: actor.uuid,
    name: named?.name || actor.name,
    token: (token ?? present)?.uuid ?? null,
    hidden: absent || Boolean(named?.hidden),
    npc,
    unplaced: absent && token === null,
  };
}

/**
 * Whether players must not know of a combatant, because either it or its token is hidden.
 * @param {Combatant.Implementation} combatant
 */
export const isHiddenCombatant = ({ hidden, actor, token }) =>
  hidden || Boolean(token && (actor ? whoIs(actor, token).hidden : token.hidden));

/**
 * Whether this user may know what the GM knows about an actor.
 * @param {Pick<Wire.Who, "uuid">} who
 */
export const isInsider = ({ uuid }) =>
  game.user.isGM || Boolean(lookUp(uuid)?.testUserPermission(game.user, "OBSERVER"));

/**
 * Whether this user may know that the actor is there, and by what name.
 * @param {Wire.Who} who
 */
export const isSeen = (who) => !who.hidden || isInsider(who);

/**
 * Whether a user may aim an action at an actor. An actor with no token need only be in their list of actors.
 * @param {User.Implementation} user
 * @param {Wire.Who} who
 */
export const mayAimAt = (user, { uuid, hidden, unplaced }) =>
  !hidden || user.isGM || Boolean(lookUp(uuid)?.testUserPermission(user, unplaced ? "LIMITED" : "OBSERVER"));

/** The tokens that this user is targeting. One that has since been hidden from them counts as deleted. */
export const targetedTokens = () =>
  [...game.user.targets].filter(
    ({ document, actor }) => !document.hidden || isInsider({ uuid: actor?.uuid ?? "" }),
  );

/**
 * Whether this user may see an actor's skills, pools and totals.
 * @param {Wire.Who} who
 */
export const knowsFigures = (who) => !(who.hidden || who.npc) || isInsider(who);

/**
 * A card cut down to what this user may read: the public report that the bridge made for all players, with
 * the full rows of the actors that this user owns or observes.
 * @template {Wire.Card} Card
 * @param {Card} card
 * @returns {Card}
 */
export function forThisUser(card) {
  if (game.user.isGM) return card;
  const { report, public: open, actors } = card;
  if (!open) throw new Error("A card lacks its public report.");
  const parts = report.parts.flatMap((part) =>
    isInsider(part.who) ? part : open.parts.filter(({ key }) => key === part.key),
  );
  // Players' characters who act together know what they are doing, even while all of them are hidden.
  const others = actors.filter((uuid) => !isInsider({ uuid }));
  const isPlayerCharacter = (/** @type {string} */ uuid) =>
    report.parts.some(({ who }) => who.uuid === uuid && !who.npc);
  const title = others.length < actors.length && others.every(isPlayerCharacter) ? report.title : open.title;
  return { ...card, report: { ...open, title, parts } };
}

/**
 * Whether an actor's token is drawn on this user's map. Previews are free, so without this check a player
 * could use them to find tokens behind walls or in the dark.
 * @param {Wire.Who} who
 */
export function isInLineOfSight(who) {
  const token = who.token ? lookUp(who.token) : null;
  if (!token || !canvas.ready || token.parent !== canvas.scene) return true;
  // Generation 14 does not draw the tokens of a level that is out of view.
  return Boolean(token.object?.visible) || isInsider(who);
}
