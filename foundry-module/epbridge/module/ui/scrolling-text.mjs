// Scrolls damage, healing and stress over a token, for those who may know.
//
// Foundry does not say what an update replaced, so its sender passes the old readings in its options. What a
// card changed scrolls only once that card has come, and only for those who can read it.

import { actorOf, signed, t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { actorTypeOf } from "../core/registry.mjs";
import { isInsider, knowsFigures } from "../core/visibility.mjs";
import { onCardArrival } from "./cards/arrivals.mjs";

/** @import { Gauge } from "../core/registry.mjs" */

const OPTION = `${MOD}Gauges`;
const COLOURS = { body: "#ff5548", mind: "#c792ff", relief: "#3ddc6b" };

/** @type {{outcome: string, changes: Map<Actor.Implementation, Gauge[]>}} Those that wait for their card. */
let unannounced = { outcome: "", changes: new Map() };

/** @param {Actor.Implementation} actor */
const gaugesOf = (actor) => actorTypeOf(actor)?.gauges?.(actor) ?? [];

/**
 * @param {Actor.Implementation} actor
 * @param {Gauge[]} changes Each `value` is a difference.
 */
function scroll(actor, changes) {
  const [{ kind, value, isPool = false }] = changes;
  const fill = COLOURS[value > 0 === isPool ? "relief" : kind];
  const text = changes.map((each) => `${t(each.label)} ${signed(each.value)}`).join("\n");
  const style = { anchor: CONST.TEXT_ANCHOR_POINTS.TOP, fontSize: 28, fill, stroke: 0, strokeThickness: 4 };
  // An actor of the sidebar also lists the unlinked tokens that were copied from it.
  for (const token of actor.getActiveTokens()) {
    if (token.actor === actor && token.visible && !token.document.isSecret)
      canvas.interface?.createScrollingText(token.center, text, style);
  }
}

/**
 * @param {Actor.Implementation} actor
 * @param {object} changed
 * @param {any} options
 */
function afterUpdate(actor, changed, options) {
  const before = options[OPTION]?.[String(actor.id)] ?? {};
  const changes = gaugesOf(actor)
    .map((gauge) => ({ ...gauge, value: gauge.value - before[gauge.key] }))
    .filter(({ value }) => Number.isFinite(value) && value !== 0);
  if (changes.length === 0) return;
  const stamp = foundry.utils.getProperty(changed, `flags.${MOD}.stamp`);
  if (typeof stamp !== "string") return void (isInsider(actor) && scroll(actor, changes));
  const [outcome] = stamp.split(" ");
  if (unannounced.outcome !== outcome) unannounced = { outcome, changes: new Map() };
  unannounced.changes.set(actor, changes);
}

/** @param {import("../documents/card-data.mjs").StoredCard} card */
function announce({ outcome, report, missed }) {
  if (outcome !== unannounced.outcome) return;
  for (const [actor, changes] of unannounced.changes) {
    const who = report.parts.find((part) => actorOf(part.who) === actor)?.who;
    if (!who || who.uuid in missed || !knowsFigures(who)) continue;
    unannounced.changes.delete(actor);
    scroll(actor, changes);
  }
}

export function scrollChanges() {
  Hooks.on("preUpdateActor", (actor, _changes, /** @type {any} */ options) => {
    const readings = Object.fromEntries(gaugesOf(actor).map(({ key, value }) => [key, value]));
    // The actors of one batch share its options.
    options[OPTION] = { ...options[OPTION], [String(actor.id)]: readings };
  });
  Hooks.on("updateActor", afterUpdate);
  onCardArrival(announce);
}
