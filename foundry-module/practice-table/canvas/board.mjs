/** Draws the map. Lengths are in scene pixels times the CSS variable `--px`, so text keeps its size. */

import { instances } from "../applications/application.mjs";
import { corner } from "../applications/frame.mjs";
import { ActorSheetV2 } from "../applications/sheets.mjs";
import { listen } from "../core/events.mjs";
import { h, svg } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { pictureOf } from "../documents/level.mjs";
import { tileOf } from "./grid.mjs";
import { fit } from "./view.mjs";

const DISPOSITIONS = { "-2": "secret", "-1": "hostile", 0: "neutral", 1: "friendly" };

const board = document.getElementById("board");
export const map = document.getElementById("map");
const elements = new WeakMap();

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} variables
 */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, value);
}

function cover(element, token) {
  const { width, height } = token.getSize();
  setVariables(element, { x: token._source.x, y: token._source.y, w: width, h: height });
}

function rearrange() {
  for (const app of instances.values()) {
    app.setPosition(app instanceof ActorSheetV2 ? corner(app.element.offsetWidth) : {});
  }
  fit();
}

function bars({ document, isOwner, controlled }) {
  const modes = CONST.TOKEN_DISPLAY_MODES;
  const { displayBars } = document;
  const forOwners = isOwner && [modes.OWNER, modes.OWNER_HOVER].includes(displayBars);
  const forAll = [modes.ALWAYS, modes.HOVER].includes(displayBars);
  if (!(forOwners || forAll || (controlled && displayBars === modes.CONTROL))) return [];
  const onHover = [modes.HOVER, modes.OWNER_HOVER].includes(displayBars);
  return ["bar1", "bar2"].map((name) => {
    const bar = document.getBarAttribute(name);
    if (bar?.type !== "bar" || !bar.max) return null;
    const style = { "--fill": Math.max(0, Math.min(bar.value / bar.max, 1)) };
    return h(`span.bar.${name}`, {
      class: onHover && "on-hover",
      style,
      "data-value": bar.value,
      "data-max": bar.max,
    });
  });
}

function statusIcon(effect) {
  const attributes = { src: effect.img, alt: effect.name, title: effect.name, draggable: "false" };
  return h("img", { ...attributes, "data-status-id": [...effect.statuses][0] });
}

function elevationOf({ _source: { elevation }, parent }) {
  return `${elevation.toLocaleString(game.i18n.lang, { signDisplay: "always" })} ${parent.grid.units}`.trim();
}

/** The picture that a token's element already has, if it is still right: a new image is fetched at once. */
function portrait(element, src) {
  const shown = element.querySelector(".portrait");
  return shown?.getAttribute("src") === src ? shown : h("img.portrait", { src, alt: "", draggable: "false" });
}

function drawToken(token) {
  const { document, actor } = token;
  if (!elements.has(token)) elements.set(token, h("button", { "data-token-id": token.id }));
  const element = elements.get(token);
  const acting = game.combat?.started && game.combat.combatant?.tokenId === token.id;
  const states = {
    hidden: document.hidden,
    controlled: token.controlled,
    targeted: token.isTargeted,
    hover: token.hover,
    acting,
  };
  element.className = [
    "token",
    DISPOSITIONS[document.disposition],
    ...Object.keys(states).filter((s) => states[s]),
  ].join(" ");
  element.setAttribute("aria-label", token.name);
  element.setAttribute("aria-pressed", String(token.controlled));
  cover(element, document);
  setVariables(element, { rotation: `${document.lockRotation ? 0 : document.rotation}deg` });

  const effects =
    actor?.effects.filter((effect) => effect.active && effect.img && effect.statuses.size) ?? [];
  const overlay = effects.findLast((effect) => effect.getFlag("core", "overlay"));
  const watchers = game.users.filter((user) => !user.isSelf && user.targets.has(token));
  const parts = [
    portrait(element, document.texture.src),
    overlay && h("span.overlay", {}, statusIcon(overlay)),
    h("span.statuses", {}, effects.filter((effect) => effect !== overlay).map(statusIcon)),
    ...bars(token),
    h(
      "span.watchers",
      {},
      watchers.map(({ color }) => h("i", { style: { background: color } })),
    ),
    document._source.elevation !== 0 && h("span.elevation", {}, elevationOf(document)),
    h("span.nameplate", {}, token.name),
  ].filter(Boolean);
  // Replacing an image that has not changed would make it blink.
  const same =
    parts.length === element.children.length &&
    parts.every((part, at) => part.isEqualNode(element.children[at]));
  if (!same) element.replaceChildren(...parts);
  return element;
}

function drawTokens() {
  const layer = document.getElementById("tokens");
  const drawn = canvas.tokens.placeables.filter((token) => token.visible).map(drawToken);
  for (const element of [...layer.children]) if (!drawn.includes(element)) element.remove();
  layer.append(...drawn.filter((element) => !element.isConnected));
  const { hud } = canvas.tokens;
  if (hud.object && !hud.object.controlled) hud.close();
  else if (hud.object) cover(document.getElementById("hud"), hud.document);
}

function drawGrid(scene) {
  const { width, height, path } = tileOf(scene.grid);
  const lines = svg("path", { d: path, "stroke-width": scene.grid.size / 50 });
  const ground = document.getElementById("ground");
  ground.setAttribute("viewBox", `0 0 ${scene.width} ${scene.height}`);
  ground
    .querySelector("defs")
    .replaceChildren(svg("pattern", { id: "cells", patternUnits: "userSpaceOnUse", width, height }, [lines]));
}

function drawScene() {
  const { scene } = canvas;
  map.hidden = !scene;
  board.dataset.notice = scene ? "" : t("NoScene");
  if (scene) {
    setVariables(map, { width: scene.width, height: scene.height });
    drawGrid(scene);
    map.style.backgroundImage = pictureOf(scene) ? `url(${JSON.stringify(pictureOf(scene))})` : "";
  }
  fit();
  drawTokens();
}

export function showBoard() {
  board.setAttribute("aria-label", t("Map"));
  listen("viewed", drawScene);
  listen("marks", drawTokens);
  listen("hud", (token) => cover(document.getElementById("hud"), token.document));
  listen("windows", fit);
  listen("documents", (type) =>
    ["Scene", "Level"].includes(type) ? drawScene() : type !== "ChatMessage" && drawTokens(),
  );
  listen("document", (_action, doc) => {
    const { hud } = canvas.tokens;
    const concerned = [hud.document, hud.actor].some((shown) => shown && [doc, doc.parent].includes(shown));
    if (hud.object && (concerned || doc.documentName === "Combatant")) hud.render();
  });
  addEventListener("resize", rearrange);
  drawScene();
}
