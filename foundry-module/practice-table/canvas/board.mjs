/** Draws the map. Lengths are in scene pixels times the CSS variable `--px`, so text keeps its size. */

import { instances } from "../applications/application.mjs";
import { corner } from "../applications/frame.mjs";
import { ActorSheetV2 } from "../applications/sheets.mjs";
import { listen } from "../core/events.mjs";
import { h } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";

const PADDING = { top: 46, side: 16, bottom: 12 };
const DISPOSITIONS = { "-2": "secret", "-1": "hostile", 0: "neutral", 1: "friendly" };

const board = document.getElementById("board");
export const map = document.getElementById("map");
const elements = new WeakMap();
let scale = 1;

/**
 * @param {{clientX: number, clientY: number}} event
 * @returns {{x: number, y: number}} The point of the scene under the pointer.
 */
export function scenePoint({ clientX, clientY }) {
  const { left, top } = map.getBoundingClientRect();
  return { x: (clientX - left) / scale, y: (clientY - top) / scale };
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} variables
 */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, value);
}

function cover(element, { x, y, width, height }) {
  const { size } = canvas.grid;
  setVariables(element, { x, y, w: width * size, h: height * size });
}

/** Fit the scene in the largest space that open actor sheets leave, unless that is too small to use. */
function fit() {
  if (!canvas.scene) return;
  const { width, height } = canvas.scene;
  const whole = { left: 0, top: PADDING.top, right: board.clientWidth, bottom: board.clientHeight };
  const scaleIn = ({ left, top, right, bottom }) =>
    Math.min((right - left - 2 * PADDING.side) / width, (bottom - top - PADDING.bottom) / height);
  let area = whole;
  for (const sheet of [...instances.values()].filter((app) => app instanceof ActorSheetV2)) {
    const box = sheet.element.getBoundingClientRect();
    const sides = [
      { ...area, left: Math.max(area.left, box.right) },
      { ...area, right: Math.min(area.right, box.left) },
      { ...area, top: Math.max(area.top, box.bottom) },
      { ...area, bottom: Math.min(area.bottom, box.top) },
    ];
    const best = sides.reduce((a, b) => (scaleIn(b) > scaleIn(a) ? b : a));
    if (scaleIn(best) > scaleIn(whole) / 4) area = best;
  }
  scale = scaleIn(area);
  setVariables(map, { px: `${scale}px` });
  map.style.left = `${(area.left + area.right - width * scale) / 2}px`;
  map.style.top = `${(area.top + area.bottom - PADDING.bottom - height * scale) / 2}px`;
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

function drawToken(token) {
  const { document, actor } = token;
  if (!elements.has(token)) elements.set(token, h("button", { "data-token-id": token.id }));
  const element = elements.get(token);
  const acting = game.combat?.started && game.combat.combatant?.tokenId === token.id;
  const states = {
    hidden: document.hidden,
    controlled: token.controlled,
    targeted: token.isTargeted,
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

  const effects =
    actor?.effects.filter((effect) => effect.active && effect.img && effect.statuses.size) ?? [];
  const overlay = effects.findLast((effect) => effect.getFlag("core", "overlay"));
  const watchers = game.users.filter((user) => !user.isSelf && user.targets.has(token));
  const parts = [
    h("img.portrait", { src: document.texture.src, alt: "", draggable: "false" }),
    overlay && h("span.overlay", {}, statusIcon(overlay)),
    h("span.statuses", {}, effects.filter((effect) => effect !== overlay).map(statusIcon)),
    ...bars(token),
    h(
      "span.watchers",
      {},
      watchers.map(({ color }) => h("i", { style: { background: color } })),
    ),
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

function drawScene() {
  const { scene } = canvas;
  map.hidden = !scene;
  board.dataset.notice = scene ? "" : t("NoScene");
  if (scene) {
    setVariables(map, { width: scene.width, height: scene.height, cell: scene.grid.size });
    map.classList.toggle("gridless", scene.grid.type === CONST.GRID_TYPES.GRIDLESS);
    map.style.backgroundImage = scene.background.src ? `url(${JSON.stringify(scene.background.src)})` : "";
    fit();
  }
  drawTokens();
}

/** @param {object} token Whose HUD to show. */
export async function openHud(token) {
  cover(document.getElementById("hud"), token.document);
  await canvas.tokens.hud.bind(token);
}

export function showBoard() {
  board.setAttribute("aria-label", t("Map"));
  listen("viewed", drawScene);
  listen("marks", drawTokens);
  listen("windows", fit);
  listen("documents", (type) => (type === "Scene" ? drawScene() : type !== "ChatMessage" && drawTokens()));
  listen("document", (_action, doc) => {
    const { hud } = canvas.tokens;
    const concerned = [hud.document, hud.actor].some((shown) => shown && [doc, doc.parent].includes(shown));
    if (hud.object && (concerned || doc.documentName === "Combatant")) hud.render();
  });
  addEventListener("resize", rearrange);
  drawScene();
}
