// Converts positions on a scene, in pixels and the scene's unit, to the metres that the rules use.

import { gameOfAction } from "../core/registry.mjs";
import { MOST_ACTORS } from "../generated/protocol.mjs";

/** @type {[RegExp, number][]} */
const UNITS = [
  [/^(ft|feet|foot|pieds?|pi|['’′])$/, 0.3048],
  [/^(yds?|yards?|verges?)$/, 0.9144],
  [/^(in|inch|inches|pouces?|po)$/, 0.0254],
  [/^(mi|miles?|milles?)$/, 1609.344],
  [/^(kms?|kilom[eè]t(er|re)s?)$/, 1000],
  [/^(cm|centim[eè]t(er|re)s?)$/, 0.01],
];

/**
 * The metres in a scene's unit and in a pixel. The unit is free text: an unknown one counts as metres.
 * @param {Scene.Implementation} scene
 */
export function scaleOf({ grid }) {
  const name = grid.units.trim().toLowerCase().replace(/\.$/, "");
  const perUnit = UNITS.find(([pattern]) => pattern.test(name))?.[1] ?? 1;
  return { perUnit, perPixel: (perUnit * grid.distance) / grid.size };
}

/**
 * @param {Scene.Implementation} scene
 * @param {{x: number, y: number}} pixel
 * @param {number} elevation In the scene's unit.
 * @returns {Wire.Place}
 */
export function placeAt(scene, { x, y }, elevation) {
  const { perUnit, perPixel } = scaleOf(scene);
  return { map: scene.uuid, x: x * perPixel, y: y * perPixel, elevation: elevation * perUnit };
}

/**
 * A token's centre and outline, which is rounded on hexagons and a rectangle on any other grid. It reads the
 * stored position, because a token's own fields follow its animation, which a background tab never plays.
 * @param {TokenDocument.Implementation} token
 * @returns {Wire.Place}
 */
export function placeOf(token) {
  const scene = /** @type {Scene.Implementation} */ (token.parent);
  const { x, y, elevation, width, height } = token._source;
  const centre = token.getCenterPoint({ x, y, elevation, width, height });
  const [across, down] = [centre.x - x, centre.y - y].map((half) => 2 * half * scaleOf(scene).perPixel);
  const size = scene.grid.type > CONST.GRID_TYPES.SQUARE ? Math.min(across, down) : 0;
  const outline = { size, width: across - size, depth: down - size, large: width > 1 || height > 1 };
  return { ...placeAt(scene, centre, elevation), ...outline };
}

/**
 * The metres from a point to a token's outline, seen from above. It is for picking tokens, not for rules.
 * @param {Wire.Place} point
 * @param {Wire.Place} place
 */
export function metresTo(point, { x, y, size = 0, width = 0, depth = 0 }) {
  const across = Math.max(0, Math.abs(x - point.x) - width / 2);
  const down = Math.max(0, Math.abs(y - point.y) - depth / 2);
  return Math.max(0, Math.hypot(across, down) - size / 2);
}

/** @param {string} uuid */
export const sceneOf = (uuid) => game.scenes.get(String(uuid).replace(/^Scene\./, ""));

/**
 * Every character's token on the map of an action's point, hidden or not: the rules decide who is caught.
 * @param {Wire.Act} act
 */
export function bystandersOf({ action, point }) {
  const isCharacter = gameOfAction(action)?.isCharacter;
  if (!point || !isCharacter) return [];
  return (sceneOf(point.map)?.tokens.filter((token) => isCharacter(token.actor)) ?? [])
    .map((token) => ({ uuid: token.uuid, metres: metresTo(point, placeOf(token)) }))
    .sort((a, b) => a.metres - b.metres)
    .slice(0, MOST_ACTORS)
    .map(({ uuid }) => uuid);
}
