// Models a token as it is drawn on the map, with its selection and targeting.

import { send } from "../core/connection.mjs";
import { announce } from "../core/events.mjs";
import { strict } from "../core/strict.mjs";

/** The selected tokens, in the order they were selected. */
export const selection = new Set();

/**
 * Make these the tokens that a user targets, and fire a hook for each change.
 * @param {object} user
 * @param {Token[]} tokens
 */
export function setTargets(user, tokens) {
  const dropped = [...user.targets].filter((token) => !tokens.includes(token));
  const added = tokens.filter((token) => !user.targets.has(token));
  for (const token of dropped) {
    user.targets.delete(token);
    Hooks.callAll("targetToken", user, token, false);
  }
  for (const token of added) {
    user.targets.add(token);
    Hooks.callAll("targetToken", user, token, true);
  }
  if (!dropped.length && !added.length) return;
  if (user.isSelf) send({ kind: "targets", tokens: [...user.targets].map(({ id }) => id) });
  announce("marks");
}

/** A token on the scene in view. Hidden ones exist for players too, and are just not drawn. */
export class Token {
  hover = false;

  constructor(document) {
    this.document = document;
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get center() {
    const { x, y } = this.document.getCenterPoint();
    return { x, y };
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get visible() {
    return !this.document.hidden || game.user.isGM;
  }

  get isVisible() {
    return this.visible;
  }

  get controlled() {
    return selection.has(this);
  }

  get isTargeted() {
    return game.user.targets.has(this);
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers) for (const other of selection) if (other !== this) other.release();
    if (this.controlled || !this.isOwner) return this.controlled;
    selection.add(this);
    Hooks.callAll("controlToken", this, true);
    announce("marks");
    return true;
  }

  release() {
    if (selection.delete(this)) {
      Hooks.callAll("controlToken", this, false);
      announce("marks");
    }
    return true;
  }

  _onHoverIn(event, { hoverOutOthers = false } = {}) {
    if (this.hover || event.buttons) return;
    if (hoverOutOthers) for (const other of canvas.tokens.placeables) other._onHoverOut(event);
    this.#setHover(true);
  }

  _onHoverOut(_event) {
    if (this.hover) this.#setHover(false);
  }

  #setHover(hover) {
    this.hover = hover;
    Hooks.callAll("hoverToken", this, hover);
    announce("marks");
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const others = releaseOthers ? [] : [...game.user.targets].filter((token) => token !== this);
    setTargets(game.user, targeted ? [...others, this] : others);
  }
}

strict("Token", Token.prototype);
