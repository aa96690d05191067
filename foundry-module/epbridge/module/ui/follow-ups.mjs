// The buttons on a card that start the next action, such as a second shot.

import { cardOf } from "../documents/card-data.mjs";
import { inEveryWindow } from "../generation.mjs";
import { actorOf, tell } from "../words.mjs";
import { canAim, pickPoint } from "./aim.mjs";
import { launch } from "./launch.mjs";
import { html } from "./markup.mjs";
import { sends } from "./pending.mjs";
import { targetsAgainst } from "./targets.mjs";

/** @param {Wire.Card} card */
const controlFor = (card) => `${card.id} next`;

/**
 * An offer ends once it is taken and, unless it is lasting, once its actor does something else.
 * @param {string} id The card that makes it.
 * @param {string} actor
 * @param {boolean} lasting
 */
function isOpen(id, actor, lasting) {
  const messages = game.messages.contents;
  const later = messages.slice(messages.findIndex((message) => message.id === id) + 1 || messages.length);
  return !later.some((message) => {
    const card = cardOf(message);
    return card && !card.undone && (card.follows === id || (!lasting && card.actors[0] === actor));
  });
}

/**
 * @param {Wire.Card} card
 * @param {Wire.Part} part
 * @param {boolean} isOwn If not, only what lasts is offered, such as a live grenade.
 */
export const followUpsView = (card, { key, who, follow_ups = [] }, isOwn) =>
  follow_ups.map(
    ({ label, lasting = false }, index) =>
      (isOwn || lasting) &&
      html`<button type="button" class="ep-follow" data-press="follow" ${sends(controlFor(card))}
      data-part="${key}" data-index="${index}" data-card="${card.id}" data-actor="${who.uuid}"
      ${lasting && html`data-lasting`} ${!isOpen(card.id, who.uuid, lasting) && html`hidden`}>${tell(label)}</button>`,
  );

/** A new card or an undo can end or revive the offers of cards that are already drawn. */
export function refreshFollowUps() {
  for (const button of inEveryWindow("button.ep-follow")) {
    const { card = "", actor = "", lasting } = button.dataset;
    button.toggleAttribute("hidden", !isOpen(card, actor, lasting !== undefined));
  }
}

/**
 * It goes at whoever this user is targeting now, or else at the card's own targets.
 * @param {Wire.Card} card
 * @param {Wire.Part} part
 * @param {Wire.FollowUp} followUp
 */
export async function followUp(card, { who }, { label, action, elsewhere, point = null, aims }) {
  const [actor, own] = [actorOf(who), who.token ?? who.uuid];
  const chosen = targetsAgainst(actor ? [actor] : []).map((token) => token.uuid);
  if (aims && canAim(own)) {
    point = await pickPoint(tell(label));
    if (!point) return;
  }
  const targets = chosen.length > 0 ? chosen : card.targets;
  const moved = aims || chosen.some((uuid) => !card.targets?.includes(uuid));
  const next = /** @type {Wire.Act["action"]} */ (/** @type {unknown} */ ((moved && elsewhere) || action));
  await launch({ action: next, actors: [own], targets, point, follows: card.id }, controlFor(card));
}
