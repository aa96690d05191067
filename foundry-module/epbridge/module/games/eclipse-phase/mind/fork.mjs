// A fork is an actor of its own: a copy of the ego, with none of the body or its gear.

import { FORK_DROPS, FORK_ITEMS, FORK_MORPH, FORK_ONGOING } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { warn } from "../../../core/notify.mjs";
import { documentFits } from "../../../core/patterns.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { activeMorph, stored } from "../models/character.mjs";
import { fromCatalog } from "../sheet/catalog.mjs";
import { ResleeveDialog } from "./resleeve-dialog.mjs";

/** @param {Actor.Implementation} actor */
export const isFork = (actor) =>
  Object.values(stored(actor).lasting).some(({ kind, ended }) => kind === "fork" && !ended);

/** @param {Actor.Implementation} fork */
export const originOf = (fork) => find(/** @type {any} */ (fork.flags)[MOD]?.origin ?? "")?.actor;

/** @param {Actor.Implementation} actor */
export async function makeFork(actor) {
  const { type, img, ownership, prototypeToken } = actor.toObject();
  const { lasting, derived, ...system } = stored(actor);
  const ego = Object.fromEntries(Object.entries(system).filter(([field]) => !FORK_DROPS.includes(field)));
  const mental = actor.items.map((item) => item.toObject()).filter((item) => documentFits(item, FORK_ITEMS));
  const [name, morph] = [t("sleeve.fork_name", { name: actor.name }), foundry.utils.randomID()];
  const kept = Object.entries(lasting).filter(([, { kind }]) => FORK_ONGOING.includes(kind));
  const fork = await Actor.create(
    /** @type {any} */ ({
      name,
      type,
      img,
      ownership,
      flags: { [MOD]: { origin: (actor.token ?? actor).uuid } },
      prototypeToken: { ...prototypeToken, name, actorLink: true },
      system: { ...ego, morph, lasting: Object.fromEntries(kept) },
      items: [{ _id: morph, ...fromCatalog(FORK_MORPH) }, ...mental],
    }),
  );
  if (!fork) return warn(t("form.not_created", { name }));
  // Foundry may give embedded documents new ids.
  ResleeveDialog.openFor(fork, { type: "ep.resleeve", morph: activeMorph(fork)?.id, continuity: "fork" });
}
