// Models the token HUD: the buttons and bar boxes that a right click shows around a token.

import { ApplicationV2 } from "../applications/application.mjs";
import { announce } from "../core/events.mjs";
import { h, redraw } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { iconButton } from "../screen/icons.mjs";

/**
 * Read what was typed in a bar: `-7` and `+5` are changes; `20`, `=-3` and `50%` are values.
 * @param {string} text
 * @param {{value: number, max?: number}} bar
 * @returns {{value: number, isDelta: boolean} | null}
 */
function parseBarInput(text, bar) {
  const [, equals, figure, percent] = /^(=?)([+-]?[\d.]+)(%?)$/.exec(text.trim()) ?? [];
  const value = Number(figure) * (percent ? (bar.max ?? Math.abs(bar.value)) / 100 : 1);
  return Number.isNaN(value) ? null : { value, isDelta: !equals && /^[+-]/.test(figure) };
}

function control(action, icon, label, active = false) {
  const attributes = { class: `control-icon${active ? " active" : ""}`, "aria-pressed": String(active) };
  return iconButton(icon, t(label), { ...attributes, "data-action": action, "data-key": action });
}

function field(name, value, disabled = false) {
  const onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), event.target.blur());
  const onfocus = (event) => event.target.select();
  const label = { "aria-label": t(`Hud.${name}`), title: t(`Hud.${name}`) };
  return h("input", {
    type: "text",
    name,
    value,
    disabled,
    autocomplete: "off",
    ...label,
    onkeydown,
    onfocus,
  });
}

export class TokenHUD extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "token-hud",
    classes: ["placeable-hud"],
    tag: "form",
    window: { frame: false, positioned: false },
    actions: {
      togglePalette: TokenHUD.#togglePalette,
      effect: { handler: TokenHUD.#toggleStatus, buttons: [0, 2] },
      visibility: TokenHUD.#toggleHidden,
      target: TokenHUD.#toggleTarget,
      combat: TokenHUD.#toggleCombat,
    },
  };

  #object;
  #paletteOpen = false;

  get object() {
    return this.#object;
  }

  get document() {
    return this.#object?.document;
  }

  get actor() {
    return this.document?.actor;
  }

  async bind(object) {
    await this.close();
    [this.#object, this.#paletteOpen] = [object, false];
    // The map places it over its token.
    announce("hud", object);
    await this.render({ force: true });
  }

  async _renderHTML() {
    const { document, object, actor } = this;
    return [
      h(
        "div.col.left",
        {},
        h("div.attribute.elevation", {}, field("elevation", document._source.elevation)),
        control("sort", "sort", "Hud.Sort"),
        game.user.isGM && control("locked", "lock", "Hud.Lock"),
        game.user.isGM && control("config", "settings", "Hud.Config"),
      ),
      h("div.col.middle", {}, this.#barInput("bar2"), this.#barInput("bar1")),
      h(
        "div.col.right",
        {},
        game.user.isGM && control("visibility", "eye", "Hud.Hide", document.hidden),
        actor && control("togglePalette", "status", "Hud.Statuses", this.#paletteOpen),
        actor && this.#palette(),
        control("movementAction", "move", "Hud.Movement"),
        control("target", "target", "Hud.Target", object.isTargeted),
        control("combat", "swords", "Hud.Combat", document.inCombat),
      ),
    ];
  }

  _replaceHTML(columns, content) {
    redraw(content, columns);
  }

  _insertElement(element) {
    document.getElementById("hud").append(element);
  }

  _onClickAction(_event, target) {
    if (target.matches(".col > .icon-button")) ui.notifications.info(t("Hud.NotModelled"));
  }

  _onClose() {
    this.#object = undefined;
  }

  #barInput(name) {
    const bar = this.document.getBarAttribute(name);
    return h(`div.attribute.${name}`, {}, bar && field(name, bar.value, !bar.editable));
  }

  #palette() {
    const { statuses } = this.actor;
    const buttons = Object.values(CONFIG.statusEffects)
      .filter(({ hud }) => hud !== false && (hud?.actorTypes?.includes(this.actor.type) ?? true))
      .map(({ id, name, img }) => {
        const label = game.i18n.localize(name);
        const state = { class: statuses.has(id) && "active", "aria-pressed": String(statuses.has(id)) };
        const data = { "data-action": "effect", "data-status-id": id, "data-key": `status-${id}` };
        return h(
          "button.effect-control",
          { ...state, ...data, title: label },
          h("img", { src: img, alt: label }),
        );
      });
    return h("div.palette.status-effects", { hidden: !this.#paletteOpen }, buttons);
  }

  async _onChangeForm(_config, { target: input }) {
    if (input.name === "elevation") return this.#changeElevation(input.value);
    if (!["bar1", "bar2"].includes(input.name)) return;
    const bar = this.document.getBarAttribute(input.name);
    const typed = parseBarInput(input.value, bar);
    if (typed)
      await this.actor.modifyTokenAttribute(bar.attribute, typed.value, typed.isDelta, bar.type === "bar");
    await this.render();
  }

  async #changeElevation(text) {
    const { elevation } = this.document._source;
    const typed = parseBarInput(text, { value: elevation });
    if (typed) await this.document.update({ elevation: typed.value + (typed.isDelta ? elevation : 0) });
    await this.render();
  }

  static #togglePalette() {
    this.#paletteOpen = !this.#paletteOpen;
    this.render();
  }

  static async #toggleStatus(event, target) {
    const active = !target.classList.contains("active");
    await this.actor.toggleStatusEffect(target.dataset.statusId, { active, overlay: event.button === 2 });
  }

  static async #toggleHidden() {
    const updates = canvas.tokens.controlled.map(({ id }) => ({ _id: id, hidden: !this.document.hidden }));
    await canvas.scene.updateEmbeddedDocuments("Token", updates);
  }

  static #toggleTarget() {
    this.object.setTarget(!this.object.isTargeted, { releaseOthers: false });
    this.render();
  }

  static async #toggleCombat() {
    if (!game.combat && !game.user.isGM) return ui.notifications.warn(t("Combat.None"));
    const tokens = canvas.tokens.controlled.map(({ document }) => document);
    await CONFIG.Token.documentClass[this.document.inCombat ? "deleteCombatants" : "createCombatants"](
      tokens,
    );
  }
}
