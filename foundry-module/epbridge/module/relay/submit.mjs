// Sends one click or preview to the bridge, with snapshots of the actors that it involves.

import { Refusal, say } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { worldSettings } from "../core/settings.mjs";
import { mayAimAt } from "../core/visibility.mjs";
import { predates } from "../documents/copies.mjs";
import { bystandersOf } from "../documents/places.mjs";
import { find, snapshots } from "../documents/snapshots.mjs";
import { isNewer } from "../documents/versions.mjs";
import { wasResolved, wasResolvedElsewhere } from "./last-outcome.mjs";
import { link } from "./link.mjs";
import { apply, head } from "./outcomes.mjs";

/** @import { Messages } from "../net/channel.mjs" */
/** @import { Unnumbered } from "./link.mjs" */

/**
 * The snapshots, with any target or NPC helper that is hidden from the sender shown as deleted. Neither a
 * click nor a preview can then reach it, and the refusal gives nothing away. It is needed because a card's
 * buttons and open dialogs still name a token after the GM hides it.
 * @param {Record<string, Wire.Snapshot | null>} seen
 * @param {Wire.Act} act
 * @param {User.Implementation} sender
 */
function withoutHiddenTargets(seen, { targets = [], helpers = [] }, sender) {
  const named = [...targets, ...helpers.filter((uuid) => seen[uuid]?.who.npc)];
  const lost = named.filter((uuid) => seen[uuid] && !mayAimAt(sender, seen[uuid].who));
  return { ...seen, ...Object.fromEntries(lost.map((uuid) => [uuid, null])) };
}

/**
 * The snapshots for a button of a card, with a copy that has since taken an actor's id shown as deleted.
 * @param {Record<string, Wire.Snapshot | null>} seen
 * @param {string} card
 */
function withoutCopies(seen, card) {
  const copies = Object.keys(seen).filter((uuid) => {
    const actor = find(uuid)?.actor;
    return actor && predates(card, actor);
  });
  return { ...seen, ...Object.fromEntries(copies.map((uuid) => [uuid, null])) };
}

/**
 * Sends a request, then sends it again with each snapshot that the bridge asks for. The bridge says which
 * actors it needs, so this code need not understand any action.
 * @param {Unnumbered<Wire.Submit | Wire.Preview | Wire.Ask>} request
 * @param {User.Implementation} sender
 */
export async function askWithSnapshots(request, sender) {
  /** @type {string[]} */
  const wanted = [];
  let whole = false;
  const intent = request.type === "submit" ? request.intent : request.type === "preview" ? request.act : null;
  const act = intent?.type === "act" ? intent : null;
  // The intent is as its user sent it, so it may not even be an object.
  const { card } = Object(intent);
  const facts = { table: worldSettings(), ...(act && { bystanders: bystandersOf(act) }) };
  for (;;) {
    const present = snapshots(wanted, sender, whole);
    const seen = card ? withoutCopies(present, card) : present;
    const reply = await link.ask({
      ...request,
      ...facts,
      snapshots: act ? withoutHiddenTargets(seen, act, sender) : seen,
    });
    if (reply.type !== "wanted") return reply;
    if (reply.uuids.flatMap((uuid) => find(uuid)?.actor ?? []).some(isNewer))
      throw new Refusal(say("refusal.newer_data"));
    wanted.push(...reply.uuids);
    whole ||= Boolean(reply.whole);
  }
}

/** @param {User.Implementation} user */
const senderOf = (user) => ({ id: String(user.id), gm: user.isGM, create_actors: user.can("ACTOR_CREATE") });

/**
 * Has the bridge resolve a click, then applies the outcome. Call `catchUp` first.
 * @param {{id: string, issued: number, intent: Wire.Submit["intent"]}} message
 * @param {User.Implementation} user
 */
export async function submit({ id, issued, intent }, user) {
  if (wasResolvedElsewhere(id)) return;
  // Other modules may call it off. They get a copy, so that the card shows what its user asked for.
  if (!wasResolved(id) && !Hooks.call(`${MOD}.preApplyAction`, structuredClone(intent), user))
    throw new Refusal(say("refusal.cancelled"));
  const age_ms = Math.max(0, Math.round(game.time.serverTime - issued));
  const reply = await askWithSnapshots(
    { type: "submit", id, sender: senderOf(user), intent, head: head(), age_ms },
    user,
  );
  if (reply.type === "resolved" && !reply.finished) await apply(reply.outcome, id);
}

/**
 * @param {Messages["preview"]} message
 * @param {User.Implementation} user
 */
export async function requestPreview({ act }, user) {
  const reply = await askWithSnapshots({ type: "preview", sender: senderOf(user), act }, user);
  return reply.type === "foreseen" ? { report: reply.report } : {};
}
