/** The geometry of square, hexagonal and gridless maps, in scene pixels. */

import { CONST } from "../core/constants.mjs";

const { GRIDLESS, SQUARE, HEXEVENR, HEXODDQ, HEXEVENQ } = CONST.GRID_TYPES;

/** A hexagon's length from corner to corner, as a multiple of `grid.size`, its length from side to side. */
const LONG = 2 / Math.sqrt(3);

/** @typedef {{type: number, size: number}} Grid */

/** Swaps the axes if the grid's hexagons are in columns, so that the geometry need only deal with rows. */
function asRows({ type }, [x, y]) {
  return type >= HEXODDQ ? [y, x] : [x, y];
}

function hexCentre({ type, size }, column, row) {
  const indented = Math.abs(row % 2) === ([HEXEVENR, HEXEVENQ].includes(type) ? 0 : 1);
  return [(column + (indented ? 0 : 0.5)) * size, (row * 0.75 + 0.5) * LONG * size];
}

/**
 * @param {Grid} grid
 * @param {{width: number, height: number}} cells
 * @returns {{width: number, height: number}} In pixels. Rows of hexagons overlap by a quarter.
 */
export function sizeOf(grid, cells) {
  const [along, across] = asRows(grid, [cells.width, cells.height]);
  const depth = grid.type > SQUARE ? (across * 0.75 + 0.25) * LONG : across;
  const [width, height] = asRows(grid, [along * grid.size, depth * grid.size]);
  return { width, height };
}

/**
 * @param {Grid} grid
 * @param {{x: number, y: number}} corner The top left of a token that has been dropped.
 * @returns {{x: number, y: number}} The top left of the nearest cell.
 */
export function snap(grid, { x, y }) {
  const { type, size } = grid;
  if (type === GRIDLESS) return { x, y };
  if (type === SQUARE) return { x: Math.round(x / size) * size, y: Math.round(y / size) * size };
  const [along, across] = asRows(grid, [x, y]);
  const row = Math.round(across / (0.75 * LONG * size));
  const first = hexCentre(grid, 0, row)[0] - size / 2;
  const left = first + Math.round((along - first) / size) * size;
  [x, y] = asRows(grid, [left, row * 0.75 * LONG * size]);
  return { x, y };
}

/**
 * @param {Grid} grid
 * @returns {{width: number, height: number, path: string}} A tile that repeats to draw the lines.
 */
export function tileOf(grid) {
  const { type, size } = grid;
  if (type === GRIDLESS) return { width: size, height: size, path: "" };
  if (type === SQUARE) return { width: size, height: size, path: `M0 0H${size}V${size}H0z` };
  const outline = ([x, y]) =>
    [30, 90, 150, 210, 270, 330]
      .map((degrees) => (degrees * Math.PI) / 180)
      .map((angle) => [x + (Math.cos(angle) * LONG * size) / 2, y + (Math.sin(angle) * LONG * size) / 2])
      .map((corner) => asRows(grid, corner));
  const centres = [-1, 0, 1].flatMap((row) => [0, 1].map((column) => hexCentre(grid, column, row)));
  const [width, height] = asRows(grid, [size, 1.5 * LONG * size]);
  return { width, height, path: centres.map((centre) => `M${outline(centre).join("L")}z`).join("") };
}
