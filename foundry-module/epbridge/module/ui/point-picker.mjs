// Lets the user pick a point on the map. It takes only the left button, so the map can still be panned and
// zoomed.

import { t } from "../core/i18n.mjs";
import { html } from "../core/markup.mjs";
import { metresTo, placeAt, placeOf } from "../documents/places.mjs";
import { find } from "../documents/snapshots.mjs";
import { Crosshair } from "./crosshair.mjs";

/** @type {Record<string, [across: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {((point: Wire.Place | null) => void) | null} */
let finish = null;

/**
 * Whether this token is on the scene in view, so that there is a map to aim on.
 * @param {string} uuid
 */
export const canPickPoint = (uuid) =>
  Boolean(canvas.ready && find(uuid)?.token?.parent?.id === canvas.scene?.id);

/**
 * The place that a point of the scene aims at. It takes the nearest token's elevation, and a point on a token
 * of one square aims at that token's centre.
 * @param {{x: number, y: number}} pixel
 * @returns {Wire.Place | null}
 */
function pointOf(pixel) {
  const { scene } = canvas;
  if (!scene) return null;
  const clicked = placeAt(scene, pixel, 0);
  const seen = (canvas.tokens?.placeables ?? [])
    .filter(({ visible }) => visible)
    .map(({ document }) => placeOf(document));
  // When tokens overlap, prefer the small one: someone standing on a vehicle is the likelier target.
  const nearest = seen
    .sort((a, b) => metresTo(clicked, a) - metresTo(clicked, b) || Number(a.large) - Number(b.large))
    .at(0);
  const { x, y } = nearest && !nearest.large && metresTo(clicked, nearest) === 0 ? nearest : clicked;
  return { ...clicked, x, y, elevation: nearest?.elevation ?? 0 };
}

/** @param {Event} event */
const isOnMap = (event) =>
  event instanceof MouseEvent &&
  event.button === 0 &&
  /** @type {Element} */ (event.target).closest("#board");

/** Stops the remaining events of the picking click, which would select a token or open its sheet. */
function swallowRelease() {
  const done = new AbortController();
  const options = { capture: true, signal: done.signal };
  for (const type of ["mousedown", "pointerup", "mouseup", "click"]) {
    window.addEventListener(type, (event) => isOnMap(event) && event.stopPropagation(), options);
  }
  window.addEventListener("pointerup", () => setTimeout(() => done.abort()), options);
}

/**
 * Shows a banner, and waits for a click on the map, or for the arrows and Enter.
 * @param {string} what The action's name, for the banner.
 * @returns {Promise<Wire.Place | null>} Null if the user gives up.
 */
export function pickPoint(what) {
  finish?.(null);
  const banner = Object.assign(document.createElement("aside"), {
    id: "epbridge-point-picker",
    className: "epbridge themed theme-dark",
  });
  banner.setAttribute("role", "status");
  banner.innerHTML = html`<span>${t("aim.prompt", { what })}</span>
    <button type="button">${t("aim.cancel")}</button>`.source;
  document.body.append(banner);
  document.body.classList.add("epbridge-picking");
  const crosshair = new Crosshair();
  const aiming = new AbortController();
  const options = { capture: true, signal: aiming.signal };
  return new Promise((resolve) => {
    finish = (point) => {
      finish = null;
      aiming.abort();
      banner.remove();
      crosshair.remove();
      document.body.classList.remove("epbridge-picking");
      resolve(point);
    };
    banner.querySelector("button")?.addEventListener("click", () => finish?.(null));
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const { key } = event;
      if (key === "Escape") finish?.(null);
      else if (key in ARROWS) crosshair.move(...ARROWS[key]);
      // The first Enter only shows the crosshair, so that no shot goes where the user has not looked.
      else if (key === "Enter" && !crosshair.point) crosshair.move(0, 0);
      else if (key === "Enter" && crosshair.point && !event.repeat) finish?.(pointOf(crosshair.point));
      else if (key !== "Enter") return;
      event.stopPropagation();
      event.preventDefault();
    };
    /** @param {PointerEvent} event */
    const onPress = (event) => {
      if (!isOnMap(event)) return;
      event.stopPropagation();
      swallowRelease();
      finish?.(pointOf(canvas.canvasCoordinatesFromClient({ x: event.clientX, y: event.clientY })));
    };
    window.addEventListener("keydown", onKey, options);
    window.addEventListener("pointerdown", onPress, options);
  });
}
