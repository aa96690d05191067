// The counters of a character whose changes scroll over its token.

import { activeMorph, stored } from "./character.mjs";

/**
 * @param {Actor.Implementation} actor
 * @returns {import("../../../core/registry.mjs").Gauge[]}
 */
export function gauges(actor) {
  const [{ bodies, stress, traumas }, morph] = [stored(actor), activeMorph(actor)?.id ?? ""];
  const { damage = 0, wounds = 0 } = bodies[morph] ?? {};
  return [
    { key: `damage ${morph}`, label: "scroll.damage", value: damage, kind: "body" },
    { key: `wounds ${morph}`, label: "scroll.wounds", value: wounds, kind: "body" },
    { key: "stress", label: "scroll.stress", value: stress, kind: "mind" },
    { key: "traumas", label: "scroll.traumas", value: traumas, kind: "mind" },
  ];
}
