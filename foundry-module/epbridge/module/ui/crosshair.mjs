// The mark with which the keyboard picks a point on the map.

import { targetedTokens } from "../core/visibility.mjs";

export class Crosshair {
  #element = Object.assign(document.createElement("div"), { id: "epbridge-crosshair" });
  #hook = Hooks.on("canvasPan", () => this.#draw());

  /** @type {{x: number, y: number} | null} In the scene's pixels. Null until it is first moved. */
  point = null;

  /**
   * Moves it by squares of the grid. It starts on the user's target, their token or the middle of the screen.
   * @param {number} across
   * @param {number} down
   */
  move(across, down) {
    const token = targetedTokens().at(0) ?? canvas.tokens?.controlled.at(0);
    const middle = { x: innerWidth / 2, y: innerHeight / 2 };
    const { x, y } = this.point ?? token?.center ?? canvas.canvasCoordinatesFromClient(middle);
    const size = canvas.scene?.grid.size ?? 0;
    this.point = { x: x + across * size, y: y + down * size };
    document.body.append(this.#element);
    this.#draw();
  }

  #draw() {
    if (!this.point) return;
    const { x, y } = canvas.clientCoordinatesFromCanvas(this.point);
    Object.assign(this.#element.style, { left: `${x}px`, top: `${y}px` });
  }

  remove() {
    this.#element.remove();
    Hooks.off("canvasPan", this.#hook);
  }
}
