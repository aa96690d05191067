// How Moonlight's actors behave when they are created or updated. Challenges and conflicts are actors too,
// so that a card can change them and an undo can change them back.

import { STARTING_SKILLS } from "../../../../game-data/moonlight.mjs";
import { deletion } from "../../../core/compat.mjs";
import { iconPath } from "../../../core/ids.mjs";
import { conflictOf, sheetOf } from "../actors.mjs";
import { linkTokens, linkage } from "./linking.mjs";
import { NO_RESERVE, reserveOf } from "./reserves.mjs";

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Actor.Implementation>} */
class MoonlightBehaviour extends foundry.abstract.TypeDataModel {
  /**
   * The changes to make to a new actor, given the data that it is being created with.
   * @param {any} _data
   * @returns {Record<string, unknown>}
   */
  startingData(_data) {
    return {};
  }

  /**
   * @override
   * @param {any} data
   * @param {any} options
   * @param {any} user
   */
  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    // A seal marks a copy or an import, which keeps the data that it came with.
    if (!data.system?.derived?.seal) this.parent.updateSource(this.startingData(data));
  }
}

/**
 * The changes that empty one of an actor's collections.
 * @param {string} name
 * @param {object} entries
 */
const emptied = (name, entries) =>
  Object.assign({}, ...Object.keys(entries).map((key) => deletion(["system", name, key])));

/** @type {WeakSet<Actor.Implementation>} The actors that no player owned when this user last updated them. */
const unowned = new WeakSet();

/** A character or a vehicle, whose tokens are linked once a player owns it. */
export class PlacedBehaviour extends MoonlightBehaviour {
  /**
   * @override
   * @param {any} data
   * @returns {Record<string, any>}
   */
  startingData(data) {
    // Some builds of Foundry have filled `data` with defaults by now, so only a true `actorLink` is a choice.
    return { prototypeToken: linkage(Boolean(data.prototypeToken?.actorLink) || this.parent.hasPlayerOwner) };
  }

  /**
   * @override
   * @param {any} changes
   * @param {any} options
   * @param {any} user
   */
  async _preUpdate(changes, options, user) {
    if (!this.parent.isToken && !this.parent.hasPlayerOwner) unowned.add(this.parent);
    return super._preUpdate(changes, options, user);
  }

  /**
   * @override
   * @param {any} changed
   * @param {any} options
   * @param {string} userId
   */
  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    const actor = this.parent;
    const given = actor.hasPlayerOwner && unowned.delete(actor) && userId === game.user.id;
    if (given && !actor.prototypeToken.actorLink) linkTokens(actor);
  }
}

export class EgoBehaviour extends PlacedBehaviour {
  /** A copy has been in no conflict. */
  changesForCopy() {
    const { reserves, losses } = sheetOf(this.parent);
    return { ...NO_RESERVE, ...emptied("reserves", reserves), ...emptied("losses", losses) };
  }

  /** @override */
  prepareDerivedData() {
    const prepared = /** @type {any} */ (this);
    Object.assign(prepared.reserve, reserveOf(prepared._source));
  }

  /**
   * @override
   * @param {any} data
   */
  startingData(data) {
    const skills = structuredClone(STARTING_SKILLS);
    const bars = { bar1: { attribute: "reserve" }, bar2: { attribute: null } };
    const prototypeToken = {
      ...super.startingData(data).prototypeToken,
      displayBars: CONST.TOKEN_DISPLAY_MODES.OWNER,
      ...bars,
    };
    const { actorLink, bar1 } = data.prototypeToken ?? {};
    return {
      ...(foundry.utils.isEmpty(data.system?.skills) && { system: { skills } }),
      ...(!actorLink && bar1?.attribute !== "reserve" && { prototypeToken }),
    };
  }
}

/**
 * The starting data of a challenge or a conflict, whose panel every player may open.
 * @param {string} icon
 */
const shared = (icon) => ({
  img: iconPath(icon),
  ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
});

export class ChallengeBehaviour extends MoonlightBehaviour {
  /** @override */
  startingData() {
    return shared("ml_challenge");
  }
}

export class ConflictBehaviour extends MoonlightBehaviour {
  /** A copy has yet to be fought. A new conflict, whose figures have never been derived, keeps its participants. */
  changesForCopy() {
    const { participants, derived } = conflictOf(this.parent);
    return derived.seal ? { "system.closed": false, ...emptied("participants", participants) } : {};
  }

  /** @override */
  startingData() {
    return shared("ml_conflict");
  }
}
