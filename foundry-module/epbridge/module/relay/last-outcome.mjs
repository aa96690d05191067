// Keeps, in a world setting, a copy of the outcome being applied or applied last. If the world moves to
// another bridge, the new relay uses it to finish that outcome, and to avoid resolving the same click twice.

import { MOD } from "../core/ids.mjs";
import { link } from "./link.mjs";
import { attempt } from "./writes.mjs";

/**
 * @typedef {Pick<Wire.Acknowledge, "outcome" | "results">} Receipt An acknowledgement that is yet to be
 *   sent.
 * @typedef {{id: string, outcome: string, bridge: string | null}} Click Its `bridge` is the one whose journal
 * has it, or null if none that is known does.
 *
 * @typedef {object} LastOutcome
 * @property {Wire.Outcome | null} outcome Null once a relay on another bridge has taken it over.
 * @property {string} bridge The id of the bridge that resolved it.
 * @property {Click[]} clicks The latest that reached the world, oldest first.
 * @property {Record<string, Receipt>} receipts By bridge: the acknowledgement to send if the world returns
 *   to it.
 */

// How many clicks are remembered. An unanswered click is sent again every two seconds, so few others can come
// in between.
const MOST_CLICKS = 30;

/** @returns {LastOutcome} */
export function lastOutcome() {
  const stored = JSON.parse(game.settings.get(MOD, "last_outcome") || "{}");
  return { outcome: null, bridge: "", clicks: [], receipts: {}, ...stored };
}

/** @param {Partial<LastOutcome>} changes */
async function store(changes) {
  const text = JSON.stringify({ ...lastOutcome(), ...changes });
  if (text !== game.settings.get(MOD, "last_outcome"))
    await attempt(game.settings.set(MOD, "last_outcome", text));
}

/**
 * Stores the outcome. Call it before the outcome's other writes. There is no need to wait for it, since
 * Foundry's server takes a tab's writes in order.
 * @param {Wire.Outcome} outcome
 * @param {string | null} click
 */
export function noteOutcome(outcome, click) {
  const { bridge } = link;
  const earlier = lastOutcome().clicks.filter(({ id }) => id !== click);
  const clicks = click ? [...earlier, { id: click, outcome: outcome.id, bridge }] : earlier;
  return store({ outcome, bridge, clicks: clicks.slice(-MOST_CLICKS) });
}

/**
 * Records that the last outcome was finished without its bridge, so that this bridge can be told if the world
 * returns to it.
 * @param {Receipt} receipt
 */
export function keepReceipt(receipt) {
  const { bridge, clicks, receipts } = lastOutcome();
  return store({
    outcome: null,
    clicks: clicks.map((click) => (click.outcome === receipt.outcome ? { ...click, bridge: null } : click)),
    receipts: { ...receipts, [bridge]: receipt },
  });
}

export function dropReceipt() {
  const { [link.bridge]: _delivered, ...receipts } = lastOutcome().receipts;
  return store({ receipts });
}

/** @param {string} id */
export const wasResolved = (id) => lastOutcome().clicks.some((click) => click.id === id);

/**
 * Whether a different bridge has resolved this click. A bridge recognises only the clicks in its own journal.
 * @param {string} id
 */
export const wasResolvedElsewhere = (id) =>
  lastOutcome().clicks.some((click) => click.id === id && click.bridge !== link.bridge);
