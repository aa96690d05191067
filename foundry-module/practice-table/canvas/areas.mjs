/**
 * Draws a scene's areas (templates on generation 13, regions on 14), and the layer on which a GM deletes
 * them.
 */

import { listen } from "../core/events.mjs";
import { h, redraw, svg } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { Area } from "../documents/areas.mjs";
import { iconButton } from "../screen/icons.mjs";

const board = document.getElementById("board");
let layerActive = false;

function towards([x, y], degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
}

function circle({ x, y, radius }) {
  return svg("circle", { cx: x, cy: y, r: radius });
}

function template({ t: type, x, y, distance, direction, angle, width, hidden, fillColor, isOwner }) {
  if (hidden && !isOwner) return null;
  const pixels = canvas.grid.size / canvas.grid.distance;
  const [origin, radius] = [[x, y], distance * pixels];
  let shape = circle({ x, y, radius });
  if (type === "cone" && angle < 360) {
    const spread = angle || 90;
    const [from, to] = [-1, 1].map((side) => towards(origin, direction + (side * spread) / 2, radius));
    shape = svg("path", { d: `M${origin}L${from}A${radius} ${radius} 0 ${Number(spread > 180)} 1 ${to}z` });
  } else if (type === "ray") {
    const near = [-90, 90].map((side) => towards(origin, direction + side, (width * pixels) / 2));
    const far = near.map((corner) => towards(corner, direction, radius)).reverse();
    shape = svg("polygon", { points: [...near, ...far].join(" ") });
  }
  return { shapes: [shape], color: fillColor, origin, hidden, label: t("Area.DeleteTemplate") };
}

function region({ name, color, shapes, visibility }) {
  const { LAYER, GAMEMASTER, ALWAYS } = CONST.REGION_VISIBILITY;
  const seen = { [LAYER]: layerActive, [GAMEMASTER]: game.user.isGM, [ALWAYS]: true }[visibility];
  if (!seen || !shapes.length) return null;
  const draw = (shape) =>
    shape.type === "circle" ? circle(shape) : svg("polygon", { points: shape.points });
  const origin = shapes[0].points ?? [shapes[0].x, shapes[0].y];
  return { shapes: shapes.map(draw), color, origin, label: t("Area.DeleteRegion", { name }) };
}

function drawAreas() {
  const describe = Area.documentName === "Region" ? region : template;
  const [figures, handles] = [[], []];
  for (const area of canvas.scene?.getEmbeddedCollection(Area.documentName) ?? []) {
    const drawn = describe(area);
    if (!drawn) continue;
    const { shapes, color, origin, hidden, label } = drawn;
    figures.push(
      svg("g", { class: hidden ? "area hidden" : "area", "data-area-id": area.id, color }, shapes),
    );
    const style = { "--x": origin[0], "--y": origin[1] };
    handles.push(iconButton("trash", label, { style, "data-key": area.id, onclick: () => area.delete() }));
  }
  document.getElementById("areas").replaceChildren(...figures);
  redraw(document.getElementById("area-handles"), layerActive && handles);
}

function toggleLayer({ currentTarget }) {
  layerActive = !layerActive;
  currentTarget.setAttribute("aria-pressed", String(layerActive));
  board.classList.toggle("on-areas", layerActive);
  canvas.tokens.releaseAll();
  drawAreas();
}

export function showAreas() {
  const toggle = iconButton("area", t(`Area.${Area.documentName}`), {
    "aria-pressed": "false",
    onclick: toggleLayer,
  });
  if (game.user.isGM) board.after(h("nav", { id: "area-layer" }, toggle));
  listen("viewed", drawAreas);
  listen("documents", (type) => ["Scene", Area.documentName].includes(type) && drawAreas());
}
