// Keeps an actor's history out of its copies: a duplicate, an export to a compendium, or an import from one.
//
// Foundry copies all of an actor's flags and `system`. It may even keep its id, so a copy can take the place of
// an actor that old cards name.

import { deletion } from "../core/compat.mjs";
import { MOD } from "../core/ids.mjs";
import { cardOf } from "./card-data.mjs";

/** The flags that say what has been written to an actor, and which cards are about it. */
const OF_THE_ORIGINAL = ["stamp", "merged", "predates"];
/** The flags in which release 0.1.0 tied an actor to its fork's origin, and to an imported file. */
const TIES = ["origin", "brought"];

/**
 * The ids of the cards that name an actor, or the one that had its id.
 * @param {Actor.Implementation} actor
 */
const cardsNaming = ({ id }) =>
  game.messages.contents.flatMap((message) =>
    message.getFlag(MOD, "card")?.includes(`"Actor.${id}"`) ? (cardOf(message)?.id ?? []) : [],
  );

/**
 * Whether a card was about another actor, whose id this one has since come in with.
 * @param {string} card
 * @param {Actor.Implementation} actor
 */
export const predates = (card, actor) =>
  // An unlinked token inherits its base actor's flags, but is still the token that the card was about.
  !actor.isToken && Boolean(actor.getFlag(MOD, "predates")?.includes(card));

/**
 * Extends an actor's data model. If it has `changesForCopy()`, that gives the changes which cut the actor's ties with
 * others. They are made only under a new id, since actors that keep theirs may be imported together.
 * @param {any} Base
 */
export const withoutHistory = (Base) =>
  class extends Base {
    /**
     * @param {any} data
     * @param {any} options
     * @param {any} user
     */
    async _preCreate(data, options, user) {
      if ((await super._preCreate(data, options, user)) === false) return false;
      // The relay makes forks, and brings back deleted actors, exactly as the bridge says.
      if (options[MOD]) return;
      const actor = this.parent;
      const keepsId = Boolean(options.keepId && actor.id);
      const cards = keepsId && !actor.pack ? cardsNaming(actor) : [];
      const carried = [...OF_THE_ORIGINAL, ...(keepsId ? [] : TIES)].filter(
        (flag) => flag in (actor.flags[MOD] ?? {}),
      );
      const changes = Object.assign({}, ...carried.map((flag) => deletion(["flags", MOD, flag])));
      actor.updateSource({ ...changes, ...(!keepsId && this.changesForCopy?.()) });
      if (cards.length > 0) actor.updateSource({ [`flags.${MOD}.predates`]: cards });
    }

    /**
     * Importing a file or a compendium's actor over an existing one replaces it whole, under its id.
     * @param {any} changes
     * @param {any} options
     * @param {any} user
     */
    async _preUpdate(changes, options, user) {
      if ((await super._preUpdate(changes, options, user)) === false) return false;
      const actor = this.parent;
      if (options.recursive !== false || !changes.system || !changes.flags || actor.isToken || actor.pack)
        return;
      const kept = Object.entries(changes.flags[MOD] ?? {}).filter(
        ([flag]) => !OF_THE_ORIGINAL.includes(flag),
      );
      changes.flags[MOD] = { ...Object.fromEntries(kept), predates: cardsNaming(actor) };
    }
  };
