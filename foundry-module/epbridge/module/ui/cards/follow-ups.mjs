// A card's follow-ups: the buttons that start the next action, such as a second shot. This also hides a
// card's buttons once they expire.

import { currentMode, inEveryWindow } from "../../core/compat.mjs";
import { actorOf, nameOf, t, tell } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { gameOfAction, isPlayable } from "../../core/registry.mjs";
import { Signal } from "../../core/signal.mjs";
import { mayAimAt, sightChanged, whoIs } from "../../core/visibility.mjs";
import { cardOf } from "../../documents/card-data.mjs";
import { find } from "../../documents/snapshots.mjs";
import { launch } from "../launch.mjs";
import { sends } from "../pending.mjs";
import { canPickPoint, pickPoint } from "../point-picker.mjs";
import { targetedCharacters, targetsChanged } from "../targets.mjs";
import { isRepeat } from "../window.mjs";

/** Sent when an offer may have opened or ended, or be aimed at someone else. */
export const offersChanged = new Signal();

/** @param {Wire.Card} card */
const controlFor = (card) => `${card.id} next`;

/** @param {string | undefined} type Of a card's action. */
const offersOf = (type) => gameOfAction({ type })?.offers;

/**
 * Whether a button is still on offer.
 * @param {string} type Of the card's action.
 * @param {string} card
 * @param {string} actor
 * @param {string | undefined} life The name of the game's rule for when it expires.
 */
const isOpen = (type, card, actor, life) => offersOf(type)?.isOpen(card, actor, life, game.user.isGM) ?? true;

/**
 * The answers and follow-ups of a row whose time has not passed. The GM may still take others, as a ruling.
 * @param {Wire.Card} card
 * @param {Wire.Part} part
 */
export function stillOnOffer(card, { who, offers = [], follow_ups = [] }) {
  const rules = offersOf(card.action.type);
  const lasts = (/** @type {string | null | undefined} */ life) =>
    !life || Boolean(rules?.isOpen(card.id, who.uuid, life, false));
  return {
    answers: offers.filter((offer) => lasts(rules?.lifeOfAnswer(card, offer))),
    followUps: follow_ups.filter((each) => lasts(rules?.lifeOf(card, each))),
  };
}

/**
 * The attributes of a button that shows only while its offer is open.
 * @param {Wire.Card} card
 * @param {Wire.Who} who
 * @param {string | undefined} life
 */
const whileOpen = (card, who, life) =>
  html`data-life="${life}" data-card="${card.id}" data-card-type="${card.action.type}" data-actor="${who.uuid}"
    ${!isOpen(card.action.type, card.id, who.uuid, life) && html`hidden`}`;

/**
 * The same attributes for one of a card's answers, if it is one that expires.
 * @param {Wire.Card} card
 * @param {Wire.Who} who
 * @param {Wire.Offer} offer
 */
export function whileOffered(card, who, offer) {
  const life = offersOf(card.action.type)?.lifeOfAnswer(card, offer);
  return life && whileOpen(card, who, life);
}

/**
 * The tokens that this user is targeting now. Empty if they are just the card's own targets.
 * @param {string} type Of the card's action.
 * @param {string} actor
 * @param {string[]} targets
 */
function newTargets(type, actor, targets) {
  const acting = find(actor)?.actor;
  const chosen = targetedCharacters(
    gameOfAction({ type })?.isCharacter ?? isPlayable,
    acting ? [acting] : [],
  );
  const same = chosen.length === targets.length && chosen.every(({ uuid }) => targets.includes(uuid));
  return same ? [] : chosen;
}

/**
 * The "against …" that a button adds to its label when the user has picked other targets than the card's.
 * @param {string} type Of the card's action.
 * @param {string} actor
 * @param {string[]} targets
 */
function redirection(type, actor, targets) {
  const names = newTargets(type, actor, targets).map((token) =>
    token.actor ? nameOf(whoIs(token.actor, token)) : token.name,
  );
  return names.length > 0 ? t("offer.against", { names: names.join(", ") }) : "";
}

/**
 * @param {Wire.Card} card
 * @param {Wire.Part} part
 * @param {Wire.FollowUp} followUp
 */
export function followUpView(card, { key, who, follow_ups = [] }, followUp) {
  const index = follow_ups.indexOf(followUp);
  const { targets = [] } = card;
  const against = html`<span data-targets="${targets.join(" ")}">${redirection(card.action.type, who.uuid, targets)}</span>`;
  return html`<button type="button" class="ep-follow" data-press="follow" ${sends(controlFor(card))}
    data-part="${key}" data-index="${index}" data-key="${index}" ${whileOpen(card, who, offersOf(card.action.type)?.lifeOf(card, followUp))}
    >${tell(followUp.label)} ${!followUp.lasting && against}</button>`;
}

/**
 * The follow-up buttons of one row.
 * @param {Wire.Card} card
 * @param {Wire.Part} part
 * @param {boolean} isOwn Whether the next action is this user's to take. If not, they get only the lasting
 *   follow-ups, or all those of a blind card, which its player cannot see.
 */
export const followUpsView = (card, part, isOwn) =>
  (part.follow_ups ?? []).map(
    (each) => (isOwn || each.lasting || card.mode === "blind") && followUpView(card, part, each),
  );

/**
 * Adds follow-up buttons to the placeholder that a player sees for their own blind roll, so that they can
 * still finish their action.
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} element
 */
export function offerBlindFollowUps(message, element) {
  const card = !message.isContentVisible && message.isAuthor && cardOf(message);
  const content = element.querySelector(".message-content");
  if (!card || !content || card.mode !== "blind" || card.undone) return;
  for (const part of card.report.parts) {
    if (!actorOf(part.who)?.isOwner || card.undone_parts.includes(part.key)) continue;
    for (const each of part.follow_ups ?? []) {
      if (!each.blind) continue;
      const view = html`<div class="epbridge ep-blind-offer">${followUpView(card, part, each)}</div>`;
      content.insertAdjacentHTML("beforeend", view.source);
      content.lastElementChild
        ?.querySelector("button")
        ?.addEventListener("click", (event) => isRepeat(event) || followUp(card, part, each));
    }
  }
}

function refreshOffers() {
  for (const button of inEveryWindow("button[data-life]")) {
    const { card = "", cardType = "", actor = "", life } = button.dataset;
    button.toggleAttribute("hidden", !isOpen(cardType, card, actor, life));
    const against = button.hidden ? null : button.querySelector("span");
    const targets = against?.dataset.targets?.split(" ").filter(Boolean);
    if (against && targets) against.textContent = redirection(cardType, actor, targets);
  }
}

/**
 * Keeps the buttons already drawn up to date: a new card, an undo or a step of the tracker can end or revive
 * them.
 */
export function watchOffers() {
  for (const hook of /** @type {const} */ ([
    "createChatMessage",
    "updateChatMessage",
    "deleteChatMessage",
    "updateCombat",
    "deleteCombat",
    // An offer may end with a status icon.
    "createActiveEffect",
    "deleteActiveEffect",
  ]))
    Hooks.on(hook, () => offersChanged.send());
  for (const signal of [targetsChanged, sightChanged]) signal.listen(() => offersChanged.send());
  offersChanged.listen(refreshOffers);
}

/**
 * The roll mode of a follow-up. It inherits a private card's. After a public card, it is the user's current
 * one.
 * @param {Wire.Card} card
 * @returns {Wire.Card["mode"]}
 */
function modeAfter({ mode }) {
  if (mode === "public") return currentMode();
  // A player can reach a secret card that the GM has revealed, but cannot make one.
  return mode === "secret" && !game.user.isGM ? "gm" : mode;
}

/** @param {string} uuid */
function isStillThere(uuid) {
  const found = find(uuid);
  return found !== null && mayAimAt(game.user, whoIs(found.actor, found.token));
}

/**
 * Starts a follow-up against whoever its button names, or else the card's own targets. A lasting one, which
 * stays on offer beyond the current action, is never redirected.
 * @param {Wire.Card} card
 * @param {Wire.Part} part
 * @param {Wire.FollowUp} offered
 */
export async function followUp(card, { who }, offered) {
  const { label, action, elsewhere, aims, lasting } = offered;
  let point = offered.point ?? null;
  const own = who.token && find(who.token) ? who.token : who.uuid;
  const keepsTargets = offersOf(card.action.type)?.keepsTargets(offered) ?? true;
  const aimedAt = keepsTargets ? (card.targets ?? []) : [];
  // A lasting follow-up goes ahead whatever has become of its targets.
  const kept = lasting ? aimedAt.filter(isStillThere) : aimedAt;
  const chosen = lasting ? [] : newTargets(card.action.type, who.uuid, kept).map((token) => token.uuid);
  if (aims && canPickPoint(own)) {
    point = await pickPoint(tell(label));
    if (!point) return;
  }
  const targets = chosen.length > 0 ? chosen : kept;
  const moved = aims || chosen.some((uuid) => !kept.includes(uuid));
  const next = /** @type {Wire.Act["action"]} */ (/** @type {unknown} */ ((moved && elsewhere) || action));
  const act = { action: next, actors: [own], targets, point, follows: card.id, mode: modeAfter(card) };
  await launch(act, controlFor(card));
}
