/** Models the document that marks an area of a scene: a template on generation 13, a region on 14. */

import { CONST } from "../core/constants.mjs";
import { setup } from "../core/setup.mjs";
import { NotModelled } from "../core/strict.mjs";
import {
  ArrayField,
  BooleanField,
  NumberField,
  ObjectField,
  SchemaField,
  StringField,
} from "../data/fields.mjs";
import { Document, idField } from "./document.mjs";
import { numberField } from "./token.mjs";

function colorField(initial) {
  return new StringField({ required: true, initial, validate: (color) => /^#[0-9a-f]{6}$/i.test(color) });
}

class MeasuredTemplateDocument extends Document {
  static metadata = { name: "MeasuredTemplate", embedded: {}, hasTypeData: false };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      author: Object.assign(idField(), { initial: setup.user }),
      t: new StringField({ required: true, initial: "circle", choices: ["circle", "cone", "rect", "ray"] }),
      x: numberField(0, { integer: true }),
      y: numberField(0, { integer: true }),
      elevation: numberField(0),
      distance: numberField(0, { min: 0 }),
      direction: numberField(0),
      angle: numberField(0, { min: 0, max: 360 }),
      width: numberField(0, { min: 0, step: 0.01 }),
      borderColor: colorField("#000000"),
      fillColor: colorField(() => game.user?.color ?? "#ffffff"),
      hidden: new BooleanField(),
    };
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get isAuthor() {
    return this._source.author === game.user.id;
  }

  prepareBaseData() {
    if (this.t === "rect") throw new NotModelled("rectangular templates");
    this.direction = ((this.direction % 360) + 360) % 360;
  }

  getUserLevel(user = game.user) {
    return CONST.DOCUMENT_OWNERSHIP_LEVELS[user.id === this._source.author ? "OWNER" : "NONE"];
  }
}

const coordinate = (options) => numberField(undefined, options);
const SHAPES = {
  circle: new SchemaField({ x: coordinate(), y: coordinate(), radius: coordinate({ min: 0 }) }),
  polygon: new SchemaField({
    points: new ArrayField(coordinate(), { min: 6, validate: ({ length }) => length % 2 === 0 }),
  }),
};

class ShapeField extends ObjectField {
  _cleanType(shape) {
    if (!Object.hasOwn(SHAPES, shape.type)) throw new NotModelled(`the region shape "${shape.type}"`);
    if (shape.hole) throw new NotModelled("holes in regions");
    return { type: shape.type, hole: false, ...SHAPES[shape.type].clean(shape) };
  }

  _validateType(shape) {
    return SHAPES[shape.type].validate(shape);
  }
}

class RegionDocument extends Document {
  static metadata = { name: "Region", embedded: {}, hasTypeData: false };

  static defineSchema() {
    const bound = () => new NumberField({ required: true });
    const ordered = ({ bottom, top }) => (bottom ?? -Infinity) <= (top ?? Infinity);
    const { REGION_VISIBILITY } = CONST;
    return {
      ...super.defineSchema(),
      name: new StringField({ required: true, blank: false }),
      color: colorField("#cc7a29"),
      shapes: new ArrayField(new ShapeField()),
      elevation: new SchemaField({ bottom: bound(), top: bound() }, { validate: ordered }),
      visibility: numberField(REGION_VISIBILITY.LAYER, { choices: Object.values(REGION_VISIBILITY) }),
      locked: new BooleanField(),
      ownership: new ObjectField({ initial: { default: 0 } }),
    };
  }

  getUserLevel(user = game.user) {
    return this.ownership[user.id] ?? this.ownership.default ?? CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }
}

/** This generation's class, the scene's collection of it, and the permission to create one. */
export const [Area, AREAS, AREA_PERMISSION] =
  setup.generation >= 14
    ? [RegionDocument, "regions", "REGION_CREATE"]
    : [MeasuredTemplateDocument, "templates", "TEMPLATE_CREATE"];
