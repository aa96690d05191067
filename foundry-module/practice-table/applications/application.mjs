// Models `ApplicationV2`, the base class of Foundry's windows: their options, rendering, actions and forms.

import { announce } from "../core/events.mjs";
import { escapeHTML, h } from "../core/html.mjs";
import { deepClone, isPlainObject } from "../core/objects.mjs";
import { setup } from "../core/setup.mjs";
import { NotModelled } from "../core/strict.mjs";
import { Semaphore } from "../core/timing.mjs";
import { detach } from "./detached.mjs";
import { FormDataExtended } from "./form-data.mjs";
import { buildFrame, place } from "./frame.mjs";

/** The open applications, by id. */
export const instances = new Map();

const STATES = { ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 };
let lastId = 0;
let highest = 100;

function mergeOptions(into, options) {
  for (const [key, value] of Object.entries(options)) {
    if (Array.isArray(into[key]) && Array.isArray(value)) into[key].push(...value);
    else if (isPlainObject(into[key]) && isPlainObject(value)) mergeOptions(into[key], value);
    else into[key] = deepClone(value);
  }
  return into;
}

export class ApplicationV2 {
  static RENDER_STATES = STATES;

  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: {
      frame: true,
      positioned: true,
      title: "",
      resizable: false,
      contentTag: "section",
      contentClasses: [],
    },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  #element = null;
  #window = {};
  #state = STATES.NONE;
  #turns = new Semaphore(1);

  constructor(options = {}) {
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  static *inheritanceChain() {
    for (let cls = this; cls !== Function.prototype; cls = Object.getPrototypeOf(cls)) yield cls;
  }

  _initializeApplicationOptions(options) {
    const chain = [...this.constructor.inheritanceChain()].filter((cls) =>
      Object.hasOwn(cls, "DEFAULT_OPTIONS"),
    );
    const merged = [...chain.reverse().map((cls) => cls.DEFAULT_OPTIONS), options].reduce(mergeOptions, {});
    if (merged.window.frame) merged.classes.unshift("application");
    return { ...merged, classes: [...new Set(merged.classes)], uniqueId: String(++lastId) };
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get window() {
    return this.#window;
  }

  get classList() {
    return this.#element?.classList;
  }

  get form() {
    return this.options.tag === "form" ? this.#element : null;
  }

  get hasFrame() {
    return this.options.window.frame;
  }

  get minimized() {
    return false;
  }

  get state() {
    return this.#state;
  }

  get rendered() {
    return this.#state === STATES.RENDERED;
  }

  async render(options = {}, more = {}) {
    const given = typeof options === "boolean" ? { ...more, force: options } : { ...options };
    return this.#turns.add(() => this.#render(given));
  }

  async #render(options) {
    const first = this.#element === null;
    if (this._canRender(options) === false || (first && !options.force)) return this;
    options.isFirstRender = first;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (first) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    this.#state = STATES.RENDERING;
    try {
      if (first) {
        this.#element = await this._renderFrame(options);
        this._attachFrameListeners();
      }
      const result = await this._renderHTML(context, options);
      this._replaceHTML(result, this.#window.content ?? this.#element, options);
    } catch (error) {
      this.#state = STATES.ERROR;
      if (first) this.#element = null;
      throw error;
    }
    if (first) this._insertElement(this.#element);
    instances.set(this.id, this);
    // As in Foundry, the title is read once, and after that only when a render asks for it.
    if (this.hasFrame && options.window?.title !== undefined)
      this.#window.title.textContent = options.window.title;
    this.#state = STATES.RENDERED;
    // A window whose content grows is not moved.
    if (first || options.position) this.setPosition(options.position);
    if (first) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#callHooks("render", this.#element, context, options);
    if (options.force) this.bringToFront();
    if (first) announce("windows");
    return this;
  }

  #callHooks(verb, ...details) {
    for (const { name } of this.constructor.inheritanceChain()) Hooks.callAll(verb + name, this, ...details);
  }

  async close(options = {}) {
    return this.#turns.add(async () => {
      if (!this.#element) return this;
      await this._preClose(options);
      this.#element.remove();
      [this.#element, this.#window, this.#state] = [null, {}, STATES.CLOSED];
      if (instances.get(this.id) === this) instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
      announce("windows");
      return this;
    });
  }

  async detachWindow() {
    if (setup.generation < 14) throw new NotModelled("detached windows before generation 14");
    detach(this.#element);
    return this;
  }

  setPosition(position = {}) {
    if (!this.options.window.positioned) return undefined;
    return Object.assign(this.position, place(this.#element, { ...this.position, ...position }));
  }

  bringToFront() {
    if (this.hasFrame) this.#element.style.zIndex = this.position.zIndex = ++highest;
  }

  async submit() {
    const { handler } = this.options.form;
    return handler.call(this, new SubmitEvent("submit"), this.form, new FormDataExtended(this.form));
  }

  _configureRenderOptions(options) {
    if (options.isFirstRender) options.window = { title: this.title, ...options.window };
  }

  async _renderFrame(_options) {
    const element = h(this.options.tag, { id: this.id, class: this.options.classes.join(" ") });
    if (this.hasFrame) this.#window = buildFrame(this, element);
    return element;
  }

  _insertElement(element) {
    // A second application with the same id takes the first one's place on screen.
    document.getElementById(element.id)?.remove();
    document.body.append(element);
  }

  _attachFrameListeners() {
    const element = this.#element;
    element.addEventListener("pointerdown", () => this.bringToFront(), { capture: true });
    for (const type of ["click", "auxclick"]) element.addEventListener(type, (event) => this.#onClick(event));
    if (!this.form) return;
    element.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
    element.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const { action } = target.dataset;
    if (action === "tab") throw new NotModelled("ApplicationV2 tabs");
    const entry = action === "close" ? () => this.close() : this.options.actions[action];
    const { handler, buttons = [0] } = typeof entry === "function" ? { handler: entry } : (entry ?? {});
    if (!handler) this._onClickAction(event, target);
    else if (buttons.includes(event.button)) handler.call(this, event, target);
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = event.currentTarget;
    try {
      await handler?.call(this, event, form, new FormDataExtended(form));
    } catch (error) {
      console.error(error);
      ui.notifications.error(escapeHTML(error.message));
      return;
    }
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  _onChangeForm(config, event) {
    if (config.submitOnChange) this._onSubmitForm(config, event);
  }

  async _renderHTML(_context, _options) {
    throw new Error(`${this.constructor.name} must implement _renderHTML.`);
  }

  _replaceHTML(_result, _content, _options) {
    throw new Error(`${this.constructor.name} must implement _replaceHTML.`);
  }

  async _prepareContext(_options) {
    return {};
  }

  _canRender(_options) {}

  async _preFirstRender(_context, _options) {}

  async _preRender(_context, _options) {}

  async _onFirstRender(_context, _options) {}

  async _onRender(_context, _options) {}

  async _preClose(_options) {}

  _onClose(_options) {}

  _onClickAction(_event, _target) {}
}
