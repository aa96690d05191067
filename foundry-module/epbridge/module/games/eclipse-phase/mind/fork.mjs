// A fork is an actor of its own: a copy of the ego, with none of the body or its gear.

import { t } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { warn } from "../../../core/notify.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { GEAR_ITEM } from "../ids.mjs";
import { activeMorph, stored } from "../models/character.mjs";
import { fromCatalog } from "../sheet/catalog.mjs";
import { ResleeveDialog } from "./resleeve-dialog.mjs";

const OF_THE_EGO = ["derangement", "disorder", "psychosurgery", "past_morph"];

/** @param {Actor.Implementation} actor */
export const isFork = (actor) =>
  Object.values(stored(actor).lasting).some(({ kind, ended }) => kind === "fork" && !ended);

/** @param {Actor.Implementation} fork */
export const originOf = (fork) => find(/** @type {any} */ (fork.flags)[MOD]?.origin ?? "")?.actor;

/** @param {Actor.Implementation} actor */
export async function makeFork(actor) {
  const { type, img, ownership, prototypeToken } = actor.toObject();
  const { bodies, gear, conditions, intrusions, lasting, derived, overrides, ...ego } = stored(actor);
  const mental = actor.items
    .map((item) => /** @type {any} */ (item.toObject()))
    .filter(
      ({ type, system }) => type === GEAR_ITEM && ["trait", "sleight"].includes(system.kind) && !system.morph,
    );
  const [name, morph] = [t("sleeve.fork_name", { name: actor.name }), foundry.utils.randomID()];
  const kept = Object.entries(lasting).filter(([, { kind }]) => OF_THE_EGO.includes(kind));
  const fork = await Actor.create(
    /** @type {any} */ ({
      name,
      type,
      img,
      ownership,
      flags: { [MOD]: { origin: (actor.token ?? actor).uuid } },
      prototypeToken: { ...prototypeToken, name, actorLink: true },
      system: { ...ego, morph, lasting: Object.fromEntries(kept) },
      items: [{ _id: morph, ...fromCatalog("infomorph") }, ...mental],
    }),
  );
  if (!fork) return warn(t("form.not_created", { name }));
  // Foundry may give embedded documents new ids.
  ResleeveDialog.openFor(fork, { type: "ep.resleeve", morph: activeMorph(fork)?.id, continuity: "fork" });
}
