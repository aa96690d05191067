// What Moonlight's actors store. Challenges and conflicts are actors so that a card can change and undo them.

import { SKILLS } from "../../../../game-data/moonlight.mjs";
import { iconPath } from "../../../core/ids.mjs";
import * as field from "../../../documents/fields.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { linkTokens, linkage } from "./linking.mjs";
import { reserveOf } from "./reserves.mjs";

const version = () => field.whole({ initial: 1 });

const suffering = () => ({
  version: version(),
  conditions: field.keyed({
    stage: field.whole(FIELDS.StoredCondition.stage),
    n: field.whole(FIELDS.StoredCondition.n),
  }),
  notes: field.text(),
  derived: field.record({ seal: field.text(), statuses: field.textList(), conditions: field.opaqueList() }),
});

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Actor.Implementation>} */
class MoonlightData extends foundry.abstract.TypeDataModel {
  /**
   * What a new actor gets, where its data does not say.
   * @param {any} _data
   * @returns {Record<string, unknown>}
   */
  beginnings(_data) {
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
    // A copy or an import keeps its own.
    if (!data.system?.derived?.seal) this.parent.updateSource(this.beginnings(data));
  }
}

/** @type {WeakSet<Actor.Implementation>} Those that had no player when this user last updated them. */
const unowned = new WeakSet();

/** A character or a vehicle, whose tokens are linked once a player owns it. */
class PlacedData extends MoonlightData {
  /**
   * @override
   * @param {any} data
   * @returns {Record<string, any>}
   */
  beginnings(data) {
    // Some builds of Foundry have filled `data` with defaults by now, so presence tells nothing.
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

export class EgoData extends PlacedData {
  /** @override */
  static defineSchema() {
    const { MoonlightSheet: sheet, MoonlightSkill, MoonlightTrait: trait, Network, Reserve } = FIELDS;
    return {
      ...suffering(),
      morph: field.text(),
      biological_brain: field.flag(true),
      is_async: field.flag(),
      noticed: field.flag(),
      karma: field.whole(sheet.karma),
      credits: field.whole(sheet.credits),
      attempts: field.whole(sheet.attempts),
      reserve: field.record({ value: field.whole(Reserve.value), max: field.whole(Reserve.max) }),
      conflict: field.text(),
      reserves: field.keyed({ conflict: field.text(), ...field.wholes(FIELDS.RolledReserve) }),
      last_roll: field.text(),
      losses: field.keyed({ conflict: field.text(), points: field.whole(FIELDS.Loss.points) }),
      skills: field.keyed({ name: field.text(), score: field.whole(MoonlightSkill.score) }),
      traits: field.keyed({
        name: field.text(),
        of: field.oneOf(trait.of),
        level: field.whole(trait.level),
        uses: field.whole(trait.uses),
        readied: field.oneOf(trait.readied),
      }),
      reputations: field.keyed({
        name: field.text(),
        score: field.whole(Network.score),
        intermediate: field.whole(Network.intermediate),
      }),
    };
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
  beginnings(data) {
    const skills = Object.fromEntries(SKILLS.map((name) => [name, { name, score: 0 }]));
    const bars = { bar1: { attribute: "reserve" }, bar2: { attribute: null } };
    const prototypeToken = {
      ...super.beginnings(data).prototypeToken,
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

export class VehicleData extends PlacedData {
  /** @override */
  static defineSchema() {
    return suffering();
  }
}

/** @param {string} icon */
const shared = (icon) => ({
  img: iconPath(icon),
  ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
});

export class ChallengeData extends MoonlightData {
  /** @override */
  static defineSchema() {
    const { required, advances, accidents, bonus_dice } = FIELDS.ChallengeSheet;
    return {
      version: version(),
      required: field.whole(required),
      advances: field.whole(advances),
      accidents: field.whole(accidents),
      bonus_dice: field.whole(bonus_dice),
      derived: field.record({ seal: field.text(), status: field.text("open") }),
    };
  }

  /** @override */
  beginnings() {
    return shared("ml_challenge");
  }
}

export class ConflictData extends MoonlightData {
  /** @override */
  static defineSchema() {
    const { side, typed, ready, has_lost, out, withdrawn } = FIELDS.Participant;
    return {
      version: version(),
      kind: field.text("real_combat"),
      closed: field.flag(),
      participants: field.keyed({
        actor: field.text(),
        // For the GM's panel, once the token is deleted. The rules are not sent it.
        name: field.text(),
        side: field.oneOf(side),
        skill: field.text(),
        typed: field.wholeOrNone(typed),
        ready: field.whole(ready),
        has_lost: field.whole(has_lost),
        out: field.whole(out),
        withdrawn: field.whole(withdrawn),
      }),
      derived: field.record({ seal: field.text(), status: field.text("mustering"), out: field.textList() }),
    };
  }

  /** @override */
  beginnings() {
    return shared("ml_conflict");
  }
}
