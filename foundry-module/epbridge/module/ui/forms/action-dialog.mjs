// A form that builds an action, shows the bridge's preview of it as it is filled in, and sends it.

import { currentMode } from "../../core/compat.mjs";
import { Refusal, say, t, tell } from "../../core/i18n.mjs";
import { html, isBeingTyped, unreadable } from "../../core/markup.mjs";
import { warn } from "../../core/notify.mjs";
import { gameOfDialog, isPlayable } from "../../core/registry.mjs";
import { isInLineOfSight, sightChanged } from "../../core/visibility.mjs";
import { cardOf } from "../../documents/card-data.mjs";
import { find, truncateName } from "../../documents/snapshots.mjs";
import { presenceChanged } from "../../net/presence.mjs";
import { act as send, isPending, preview, request } from "../../net/requests.mjs";
import { reportView } from "../cards/report.mjs";
import { recalled, targetedCharacters, targetedOthers, targetsChanged } from "../targets.mjs";
import { drawn, isRepeat } from "../window.mjs";
import { firstMistake } from "./boxes.mjs";
import { choicesOf, labelled, named, picker } from "./controls.mjs";
import { AMOUNT_BOX, NUMBER_BOX, labelOfBox, mistakeOf, readBoxAsText } from "./numbers.mjs";

/** @import { Markup } from "../../core/markup.mjs" */

/**
 * @typedef {Record<string, string>} Values The form's fields by name. An unticked box is "". A number box is
 *   what `Number` can read, or "" while it is empty or wrong.
 * @typedef {object} Subject
 * @property {string[]} actors
 * @property {Values} [values]
 * @property {Wire.Card} [card] The card to amend, instead of making a new one.
 * @property {string[]} [targets] They stand in for the user's own, until the user targets again.
 * @property {Wire.Place | null} [point]
 * @property {string | null} [follows]
 */

const PREVIEW_DELAY_MS = 80;
/** The bridge's refusals of an amount, which cannot know what its box is called. */
const OF_AN_AMOUNT = /^refusal\.(expression_\w+|too_many_dice|no_such_die|total_too_large|negative_damage)$/;

export class ActionDialog extends drawn(foundry.applications.api.ApplicationV2) {
  /**
   * @override
   * @type {object}
   */
  static DEFAULT_OPTIONS = {
    classes: ["epbridge", "ep-dialog"],
    tag: "form",
    position: { width: 440 },
    form: { handler: ActionDialog.#onSubmit, closeOnSubmit: false },
    actions: { remedy: ActionDialog.#onRemedy },
  };

  /** @type {Wire.Report | Refusal | null | undefined} Null if the bridge is away; undefined until it answers. */
  #forecast;
  #asked = 0;
  #timer = 0;
  #sent = false;
  /** Until the main button is pressed, an unfinished form is not a mistake. */
  #tried = false;
  #stopKeeping = () => {};
  /** @type {string | null} The name of the tick box, if any, that leaves the roll to the players. */
  asksPlayersBox = null;

  /** @param {Subject} subject */
  constructor({ actors, values, card, targets, point = null, follows = null }) {
    super();
    this.actors = actors;
    this.card = card;
    this.keptTargets = targets;
    this.point = point;
    this.follows = follows;
    /** @type {Values} */
    this.values = { mode: currentMode(), ...values };
  }

  /**
   * @param {Wire.Card} card
   * @returns {unknown}
   */
  static amend(card) {
    return new this({ actors: card.actors, card, values: this.valuesOf(card.action) }).render({
      force: true,
    });
  }

  /**
   * Open on an action that is already put together, as when one click has been refused.
   * @param {Omit<Wire.Act, "type">} act
   * @returns {unknown}
   */
  static retry({ action, actors, targets, helpers = [], mode = currentMode(), point, follows }) {
    const values = { ...this.valuesOf(action), ...this.valuesOfHelpers(helpers), mode };
    return new this({ actors, targets, point, follows, values }).render({ force: true });
  }

  /**
   * Whether one click would have to guess who is meant, so that the dialog must open instead.
   * @param {Omit<Wire.Act, "type">} _act
   */
  static mustAsk(_act) {
    return false;
  }

  /**
   * @param {string[]} _helpers
   * @returns {Values}
   */
  static valuesOfHelpers(_helpers) {
    return {};
  }

  /**
   * The form that would build this action.
   * @param {any} _action
   * @returns {Values}
   */
  static valuesOf(_action) {
    return {};
  }

  /** @returns {Markup} */
  fields() {
    return html``;
  }

  /** What the main button says. */
  get verb() {
    return t("dialog.roll");
  }

  /** @returns {Markup} */
  buttons() {
    return html`<button type="submit" class="ep-main">${this.verb}</button>`;
  }

  /**
   * `retarget` is for an amendment that changes the card's targets.
   * @returns {Pick<Wire.Act, "action" | "targets" | "helpers" | "point"> & {actors?: string[], retarget?: string[] | null} | null}
   *   Null while something is `lacking`.
   * @throws {Refusal} For text that it reads itself, and cannot.
   */
  build() {
    return null;
  }

  /** What the main button answers while there is no action to build. */
  get lacking() {
    return say("form.incomplete");
  }

  /** Tells whether an actor is a character of this dialog's game. */
  get isCharacter() {
    return gameOfDialog(this.constructor)?.isCharacter ?? isPlayable;
  }

  /**
   * Those at whom the action is aimed.
   * @returns {{uuid: string, name: string}[]}
   */
  get aimedAt() {
    const acting = this.actors.flatMap((uuid) => find(uuid)?.actor ?? []);
    return this.keptTargets?.map(recalled) ?? targetedCharacters(this.isCharacter, acting);
  }

  sheetlessView() {
    const names = targetedOthers(this.isCharacter)
      .map(({ name }) => name)
      .join(", ");
    return (
      !this.card &&
      names &&
      html`<p class="ep-warning" data-key="sheetless">${t("sheetless.left_out", { names })}</p>`
    );
  }

  /** A last step before sending, which may call it off. */
  async isReady() {
    return true;
  }

  get foreseen() {
    return this.#forecast instanceof Refusal ? null : this.#forecast;
  }

  subjectView() {
    const found = this.actors.flatMap((uuid) => find(uuid) ?? []);
    return html`<p class="ep-subject">${found.map(({ token, actor }) => (token ?? actor).name).join(", ")}</p>`;
  }

  /** @param {string} name */
  number(name) {
    return Number(this.values[name]) || 0;
  }

  /**
   * A typed modifier, as the list that an action takes.
   * @param {string} name
   */
  modifiers(name, reason = "") {
    return this.number(name) ? [{ value: this.number(name), reason: truncateName(reason) }] : [];
  }

  /** @override */
  signals() {
    return [presenceChanged, sightChanged];
  }

  /** @override */
  view() {
    const modes = ["public", "gm", "blind", "self", ...(game.user.isGM ? ["secret"] : [])];
    const choices = choicesOf("mode", modes);
    const amend = html`<button type="submit" class="ep-main">${t("card.amend")}</button>`;
    return html`<div class="ep-scroll">${this.fields()}</div>
      <div class="ep-forecast" aria-live="polite">${this.#forecastView()}</div>
      <footer class="ep-submit" aria-busy="${String(isPending(this.id))}">
        ${this.card ? amend : [labelled(t("mode.label"), picker(named("mode"), this.values.mode, choices)), this.buttons()]}
      </footer>`;
  }

  #forecastView() {
    const forecast = this.#forecast;
    if (forecast instanceof Refusal) {
      // An amendment is judged on the actors as they were, which no new action can change.
      const remedies = (this.card ? [] : forecast.remedies).map(
        ({ label }, index) =>
          html`<button type="button" data-action="remedy" data-index="${index}">${tell(label)}</button>`,
      );
      return html`<p class="ep-warning" role="alert">${tell(this.#withItsField(forecast.phrase))}</p>${remedies}`;
    }
    if (this.card) return html`<p class="ep-hint">${t("dialog.same_dice")}</p>`;
    if (forecast === null) return html`<p class="ep-hint">${t("dialog.no_preview")}</p>`;
    const waits = this.values.mode === "blind" && html`<p class="ep-hint">${t("dialog.blind")}</p>`;
    return html`${forecast && reportView({ ...forecast, parts: forecast.parts.filter(({ who }) => isInLineOfSight(who)) })}${waits}`;
  }

  /** @param {Wire.Phrase} phrase */
  #withItsField(phrase) {
    const box = /** @type {HTMLInputElement | null} */ (this.element?.querySelector(AMOUNT_BOX));
    return box && OF_AN_AMOUNT.test(phrase.key)
      ? say("number.in_field", { field: labelOfBox(box), mistake: phrase })
      : phrase;
  }

  /** Why the form cannot be sent as it is. */
  #mistake() {
    const mistake = (this.element && firstMistake(this.element)?.mistake) ?? mistakeOf(() => this.build());
    if (this.#tried) return mistake ?? (this.build() ? undefined : new Refusal(this.lacking));
    return mistake && mistake.phrase.key !== "number.missing" ? mistake : undefined;
  }

  /** @returns {Wire.Act | null} */
  #act() {
    const built = mistakeOf(() => this.build()) ? null : this.build();
    const mode = /** @type {Wire.Act["mode"]} */ (this.values.mode);
    if (!built) return null;
    const { retarget, ...rest } = built;
    return { type: "act", actors: this.actors, mode, follows: this.follows, ...rest };
  }

  /**
   * @this {ActionDialog}
   * @param {PointerEvent} event
   * @param {HTMLElement} button
   */
  static async #onRemedy(event, button) {
    const remedy = this.#forecast instanceof Refusal && this.#forecast.remedies[Number(button.dataset.index)];
    if (!remedy || isRepeat(event)) return;
    const action = /** @type {Wire.Act["action"]} */ (/** @type {unknown} */ (remedy.action));
    const mode = /** @type {Wire.Act["mode"]} */ (this.values.mode);
    const targets = this.aimedAt.map(({ uuid }) => uuid);
    const isDone = await send(
      { type: "act", action, actors: this.actors, targets, mode },
      `${this.id} remedy`,
    );
    // A remedy is an action of its own, which ends the offer that this dialog took up.
    if (isDone) this.follows = null;
    this.refresh();
  }

  /**
   * Redraw, and ask for a new preview once the typing pauses.
   * @override
   */
  refresh() {
    this.render();
    clearTimeout(this.#timer);
    const turn = ++this.#asked;
    this.#timer = window.setTimeout(async () => {
      // An amendment starts from the actors as they were, which a preview cannot know.
      const mistake = this.#mistake();
      const act = this.card || mistake ? null : this.#act();
      const forecast = act ? await preview(act).catch(keepRefusal) : mistake;
      if (turn !== this.#asked) return;
      this.#forecast = forecast;
      this.render();
    }, PREVIEW_DELAY_MS);
  }

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    this.element.addEventListener("input", ({ target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      const { name, checked } = input;
      this.values[name] = valueOf(input);
      // Players cannot roll from a card that they do not get.
      if (name === this.asksPlayersBox && checked) this.values.mode = "public";
      this.refresh();
    });
    this.#stopKeeping = targetsChanged.listen(() => (this.keptTargets = undefined));
    // A refusal can open this dialog when its user has already gone on to type elsewhere.
    if (!isBeingTyped(document.activeElement ?? document.body))
      /** @type {HTMLElement | null} */ (this.element.querySelector("[data-first], .ep-main"))?.focus();
    this.refresh();
  }

  /**
   * @override
   * @param {any} options
   */
  _onClose(options) {
    super._onClose(options);
    clearTimeout(this.#timer);
    this.#stopKeeping();
  }

  /** @param {Refusal} refusal */
  #show(refusal) {
    this.#asked++;
    this.#forecast = refusal;
    if (this.rendered) this.render();
    else warn(tell(refusal.phrase));
  }

  /**
   * A refusal is shown in the form, which stays open with all that was typed.
   * @this {ActionDialog}
   * @param {Event} event
   */
  static async #onSubmit(event) {
    this.#tried = true;
    const mistake = this.#mistake();
    if (mistake) {
      const { box } = firstMistake(this.element) ?? {};
      box?.closest("details")?.setAttribute("open", "");
      box?.focus();
      return this.#show(mistake);
    }
    const act = (await this.isReady()) && this.#act();
    if (!act || this.#sent) return;
    const hold = /** @type {SubmitEvent} */ (event).submitter?.dataset.hold === "true";
    const { card } = this;
    /** @type {Wire.Submit["intent"]} */
    const intent = card
      ? {
          type: "amend",
          card: card.id,
          revision: card.revision,
          action: act.action,
          targets: this.build()?.retarget,
        }
      : { ...act, hold };
    const answering = request(intent, this.id).catch(keepRefusal);
    this.render();
    const answer = await answering;
    if (answer instanceof Refusal) {
      // Whoever has been told that the card changed may send the same amendment again.
      const message = card && game.messages.get(card.id);
      this.card = (message && cardOf(message)) ?? card;
      this.#show(answer);
    } else if (answer) {
      // The window takes a moment to close, and could be sent again meanwhile.
      this.#sent = true;
      await this.close();
    }
  }
}

/** @param {HTMLInputElement} input */
function valueOf(input) {
  if (!input.matches(`${NUMBER_BOX}, ${AMOUNT_BOX}`))
    return input.type === "checkbox" && !input.checked ? "" : input.value;
  if (mistakeOf(() => readBoxAsText(input))) {
    unreadable.add(input);
    return "";
  }
  unreadable.delete(input);
  return readBoxAsText(input);
}

/** @param {unknown} error */
function keepRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
