// Picking a point on the map. Only the left button is taken, so the map can still be panned and zoomed.

import { placeAt, placeOf } from "../documents/places.mjs";
import { find } from "../documents/snapshots.mjs";
import { t } from "../words.mjs";
import { html } from "./markup.mjs";

/** @type {((point: Wire.Place | null) => void) | null} */
let finish = null;

/**
 * Whether this token is on the scene in view, so that there is a map to aim on.
 * @param {string} uuid
 */
export const canAim = (uuid) => Boolean(canvas.ready && find(uuid)?.token?.parent?.id === canvas.scene?.id);

/**
 * A click on a token aims at its centre and height; any other, at the nearest token's height.
 * @param {PointerEvent} event
 * @returns {Wire.Place | null}
 */
function pointOf({ clientX, clientY }) {
  const { scene } = canvas;
  if (!scene) return null;
  const pixel = canvas.canvasCoordinatesFromClient({ x: clientX, y: clientY });
  const away = (/** @type {TokenDocument.Implementation} */ token) => {
    const { x, y } = token.getCenterPoint();
    return Math.hypot(x - pixel.x, y - pixel.y) - (token.width * scene.grid.size) / 2;
  };
  const seen = (canvas.tokens?.placeables ?? [])
    .filter(({ visible }) => visible)
    .map(({ document }) => document);
  const nearest = seen.sort((a, b) => away(a) - away(b)).at(0);
  if (nearest && away(nearest) <= 0) return { ...placeOf(nearest), size: 0 };
  return placeAt(scene, pixel, nearest?.elevation ?? 0);
}

/** @param {Event} event */
const isOnMap = (event) =>
  event instanceof MouseEvent &&
  event.button === 0 &&
  /** @type {Element} */ (event.target).closest("#board");

/** The rest of the click that aimed must not select a token or open its sheet. */
function swallowRelease() {
  const done = new AbortController();
  const options = { capture: true, signal: done.signal };
  for (const type of ["mousedown", "pointerup", "mouseup", "click"]) {
    window.addEventListener(type, (event) => isOnMap(event) && event.stopPropagation(), options);
  }
  window.addEventListener("pointerup", () => setTimeout(() => done.abort()), options);
}

/**
 * @param {string} what
 * @returns {Promise<Wire.Place | null>} Null if the user gives up.
 */
export function pickPoint(what) {
  finish?.(null);
  const banner = Object.assign(document.createElement("aside"), {
    id: "epbridge-aim",
    className: "epbridge themed theme-dark",
  });
  banner.setAttribute("role", "status");
  banner.innerHTML = html`<span>${t("aim.prompt", { what })}</span>
    <button type="button">${t("aim.cancel")}</button>`.source;
  document.body.append(banner);
  const aiming = new AbortController();
  const options = { capture: true, signal: aiming.signal };
  return new Promise((resolve) => {
    finish = (point) => {
      finish = null;
      aiming.abort();
      banner.remove();
      resolve(point);
    };
    banner.querySelector("button")?.addEventListener("click", () => finish?.(null));
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      finish?.(null);
    };
    /** @param {PointerEvent} event */
    const onPress = (event) => {
      if (!isOnMap(event)) return;
      event.stopPropagation();
      swallowRelease();
      finish?.(pointOf(event));
    };
    window.addEventListener("keydown", onKey, options);
    window.addEventListener("pointerdown", onPress, options);
  });
}
