// The world's own copy of the outcome that it is applying, or applied last. With it, a relay on another
// bridge can finish that outcome, and knows which clicks not to resolve again.

import { MOD } from "../core/ids.mjs";
import { link } from "./link.mjs";
import { attempt } from "./writes.mjs";

/**
 * @typedef {Pick<Wire.Acknowledge, "outcome" | "results">} Receipt
 * @typedef {{id: string, outcome: string, bridge: string | null}} Click Its `bridge` is the one whose journal
 * has it, or null if none that is known does.
 *
 * @typedef {object} LastOutcome
 * @property {Wire.Outcome | null} outcome Null once a relay on another bridge has taken it over.
 * @property {string} bridge The one that resolved it.
 * @property {Click[]} clicks The latest that reached the world, oldest first.
 * @property {Record<string, Receipt>} receipts By bridge: what it may not have heard before the world left it.
 */

// A click is sent again every two seconds until it is answered, so few others can come between.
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
 * Send it ahead of the outcome's other writes. It need not be waited for: they cannot arrive without it.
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
 * The last outcome has been completed without its bridge, which is told if the world goes back to it.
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
 * A bridge recognises a click that it has resolved itself, but not one that another has.
 * @param {string} id
 */
export const wasResolvedElsewhere = (id) =>
  lastOutcome().clicks.some((click) => click.id === id && click.bridge !== link.bridge);
