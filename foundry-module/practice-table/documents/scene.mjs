// Models the Scene document and its grid.

import { announce } from "../core/events.mjs";
import { NotModelled, strict } from "../core/strict.mjs";
import { BooleanField, SchemaField, StringField } from "../data/fields.mjs";
import { AREAS, Area } from "./areas.mjs";
import { Document } from "./document.mjs";
import { DEFAULT_LEVEL, HAS_LEVELS, backgroundField } from "./level.mjs";
import { DocumentCollection } from "./registry.mjs";
import { numberField } from "./token.mjs";

function measurePath(grid, points) {
  if (grid.type > CONST.GRID_TYPES.SQUARE) throw new NotModelled("measuring on hexagonal grids");
  const inCells = ({ x, y, elevation = 0 }) => [x / grid.size, y / grid.size, elevation / grid.distance];
  const total = { distance: 0, spaces: 0, euclidean: 0, cost: 0 };
  for (let index = 1; index < points.length; index += 1) {
    const [from, to] = [points[index - 1], points[index]].map(inCells);
    const steps = from.map((value, axis) => Math.abs(to[axis] - value));
    const square = grid.type === CONST.GRID_TYPES.SQUARE;
    total.euclidean += Math.hypot(...steps) * grid.distance;
    total.distance += (square ? Math.max(...steps) : Math.hypot(...steps)) * grid.distance;
    if (square)
      total.spaces += Math.max(...from.map((at, axis) => Math.abs(Math.floor(to[axis]) - Math.floor(at))));
  }
  return { ...total, cost: total.distance };
}

export class Scene extends Document {
  static metadata = {
    name: "Scene",
    embedded: { Token: "tokens", [Area.documentName]: AREAS, ...(HAS_LEVELS && { Level: "levels" }) },
    hasTypeData: false,
  };

  static defineSchema() {
    const system = game.system.grid;
    return {
      ...super.defineSchema(),
      name: new StringField({ required: true, blank: false }),
      active: new BooleanField(),
      navigation: new BooleanField({ initial: true }),
      width: numberField(4000, { positive: true }),
      height: numberField(3000, { positive: true }),
      ...(!HAS_LEVELS && { background: backgroundField() }),
      grid: new SchemaField({
        type: numberField(system.type ?? 1, { choices: Object.values(CONST.GRID_TYPES) }),
        size: numberField(100, { min: 20, integer: true }),
        distance: numberField(system.distance ?? 1, { positive: true }),
        units: new StringField({ required: true, initial: system.units ?? "" }),
      }),
    };
  }

  get grid() {
    const { grid } = this._source;
    return strict("Scene.grid", { ...grid, measurePath: (points) => measurePath(grid, points) });
  }

  get isView() {
    return canvas.scene === this;
  }

  async view() {
    announce("view", this);
    return this;
  }

  async activate() {
    return this.active ? this : this.update({ active: true });
  }

  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    if (HAS_LEVELS && !this.levels.size)
      this.updateSource({ levels: [{ _id: DEFAULT_LEVEL, name: this.name }] });
  }

  _onCreate(data, options, userId) {
    super._onCreate(data, options, userId);
    if (this.active) this.view();
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    if (changed.active) this.view();
  }

  _onDelete(options, userId) {
    super._onDelete(options, userId);
    if (this.isView) announce("view", null);
  }
}

export class Scenes extends DocumentCollection {
  get active() {
    return this.find((scene) => scene.active);
  }

  get viewed() {
    return canvas.scene ?? undefined;
  }

  get current() {
    return this.viewed ?? this.active;
  }
}
