import { APTITUDES } from "../../game-data/eclipse-phase.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import * as field from "./fields.mjs";

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Item.Implementation>} */
export class MorphData extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    const { kind, bonuses, implants, ...numbers } = FIELDS.Morph;
    return {
      version: field.whole({ initial: 1 }),
      kind: field.oneOf(kind),
      bonuses: field.each(APTITUDES, () => field.whole(bonuses)),
      implants: field.each(APTITUDES, () => field.whole(implants)),
      ...Object.fromEntries(Object.entries(numbers).map(([name, bounds]) => [name, field.whole(bounds)])),
    };
  }
}

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Item.Implementation>} */
export class ArmorData extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    return {
      version: field.whole({ initial: 1 }),
      energy: field.whole(FIELDS.Armor.energy),
      kinetic: field.whole(FIELDS.Armor.kinetic),
      stacking: field.oneOf(FIELDS.Armor.stacking),
    };
  }
}
