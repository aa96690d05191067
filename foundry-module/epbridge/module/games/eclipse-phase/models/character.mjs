import { APTITUDES, AVERAGE_APTITUDE, FIGURES, NETWORKS } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import * as field from "../../../documents/fields.mjs";
import { storedSystem } from "../../../documents/stored.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { CHARACTER, MORPH, NPC } from "../ids.mjs";

/**
 * @typedef {Required<Omit<Wire.CharacterSheet, "type" | "items" | "moxie">> & {
 *   moxie: Required<Wire.Moxie>, notes: string, derived: Wire.Derived & {seal: string}
 * }} Stored
 */

/**
 * @param {unknown} actor
 * @returns {actor is Actor.Implementation}
 */
export const isCharacter = (actor) =>
  actor instanceof Actor && [CHARACTER, NPC].includes(/** @type {string} */ (actor.type));

/** @param {Actor.Implementation} actor */
export const stored = (actor) => /** @type {Stored} */ (storedSystem(actor));

/**
 * @param {Actor.Implementation} actor
 * @param {string} type
 */
export const itemsOf = (actor, type) => actor.items.filter((item) => item.type === type);

/**
 * The chosen morph, or the first if that one is gone.
 * @param {Actor.Implementation} actor
 */
export function activeMorph(actor) {
  const [morphs, { morph }] = [itemsOf(actor, MORPH), stored(actor)];
  return morphs.find((item) => item.id === morph) ?? morphs.at(0) ?? null;
}

export const party = () => game.actors.filter((actor) => isCharacter(actor) && actor.hasPlayerOwner);

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Actor.Implementation>} */
export class CharacterData extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    const {
      CharacterSheet: sheet,
      Skill: skill,
      Moxie: moxie,
      Ongoing: lasting,
      Intrusion: intrusion,
    } = FIELDS;
    const { care, ...body } = FIELDS.Body;
    const gauge = () => field.each(["value", "max"], field.whole);
    return {
      version: field.whole({ initial: sheet.version.initial }),
      aptitudes: field.each(APTITUDES, () => field.whole({ ...sheet.aptitudes, initial: AVERAGE_APTITUDE })),
      skills: field.keyed({
        points: field.whole(skill.points),
        field: field.text(),
        aptitude: field.textOrNone(skill.aptitude),
        specialization: field.text(),
        native: field.flag(),
        override: field.wholeOrNone(skill.override),
      }),
      moxie: field.record({ value: field.whole(moxie.value), max: field.whole(moxie.max) }),
      stress: field.whole(sheet.stress),
      traumas: field.whole(sheet.traumas),
      calm_for: field.whole(sheet.calm_for),
      hardening: field.keyedBy(field.whole(sheet.hardening)),
      origin: field.oneOf(sheet.origin),
      birth_morph: field.text(),
      rep: field.each(NETWORKS, () => field.whole(sheet.rep)),
      psi: field.flag(),
      simple_ai: field.flag(),
      ambidextrous: field.flag(),
      initiative: field.record({
        combat: field.textOrNone(),
        turn: field.whole(FIELDS.Initiative.turn),
        roll: field.whole(FIELDS.Initiative.roll),
        ambushed: field.flag(),
        serial: field.whole(FIELDS.Initiative.serial),
      }),
      first_in: field.record({
        combat: field.textOrNone(),
        turn: field.whole(FIELDS.PhaseRef.turn),
        phase: field.whole(FIELDS.PhaseRef.phase),
      }),
      morph: field.textOrNone(),
      bodies: field.keyed({ care: field.oneOf(care), ...field.wholes(body) }),
      gear: field.keyed({
        in_use: field.flag(true),
        spent: field.whole(FIELDS.Gear.spent),
        ammo: field.textOrNone(),
        smart_ammo: field.textOrNone(),
        habit: field.opaque(),
        morph: field.textOrNone(),
      }),
      conditions: field.keyed({
        kind: field.oneOf(FIELDS.Condition.kind),
        morph: field.textOrNone(),
        age: field.whole(FIELDS.Condition.age),
        duration: field.wholeOrNone(FIELDS.Condition.duration),
        ended: field.flag(),
      }),
      lasting: field.keyed({
        kind: field.oneOf(lasting.kind),
        what: field.text(),
        name: field.text(),
        level: field.whole(lasting.level),
        traumas: field.whole(lasting.traumas),
        other: field.textOrNone(),
        morph: field.textOrNone(),
        age: field.whole(lasting.age),
        duration: field.wholeOrNone(lasting.duration),
        holds: field.textListOrNone(),
        ended: field.flag(),
      }),
      intrusions: field.keyed({
        system: field.text(),
        status: field.oneOf(intrusion.status),
        account: field.oneOf(intrusion.account),
        cyberbrain: field.flag(),
        monitor: field.whole(intrusion.monitor),
        wins: field.whole(intrusion.wins),
        ended: field.flag(),
      }),
      overrides: field.each([...APTITUDES, ...FIGURES], () => field.wholeOrNone(sheet.overrides)),
      notes: field.text(),
      // The bars are stored fields because Foundry lets nobody type in a computed one.
      derived: field.record({
        seal: field.text(),
        health: gauge(),
        lucidity: gauge(),
        statuses: field.textList(),
        penalties: field.opaqueList(),
        totals: field.opaqueList(),
        skills: field.opaqueList(),
        weapons: field.opaqueList(),
        lapsed: field.textList(),
        ticks: field.flag(),
        waits: field.flag(),
        lasting: field.opaqueList(),
        sleights: field.opaqueList(),
        intrusions: field.opaqueList(),
      }),
    };
  }

  /**
   * A new actor gets a body and bars. A copy or an import keeps its own.
   * @override
   * @param {any} data
   * @param {any} options
   * @param {any} user
   */
  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const linked = /** @type {string} */ (this.parent.type) === CHARACTER;
    /** @type {Record<string, unknown>} */
    const changes = {};
    if (!data.prototypeToken?.bar1?.attribute) {
      changes.prototypeToken = {
        actorLink: linked,
        appendNumber: !linked,
        sight: { enabled: linked },
        disposition: CONST.TOKEN_DISPOSITIONS[linked ? "FRIENDLY" : "HOSTILE"],
        displayBars: CONST.TOKEN_DISPLAY_MODES.OWNER,
        bar1: { attribute: "derived.health" },
        bar2: { attribute: linked ? "derived.lucidity" : null },
      };
    }
    if (!data.items?.length && !data.system?.derived?.seal) {
      changes.items = [{ _id: foundry.utils.randomID(), type: MORPH, name: t("sheet.new_morph") }];
      if (!linked && !data.system?.moxie) changes.system = { moxie: { value: 0, max: 0 } };
    }
    this.parent.updateSource(changes);
  }
}
