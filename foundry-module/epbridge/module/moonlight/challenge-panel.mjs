import { FATAL_ACCIDENTS } from "../../game-data/moonlight.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import { html } from "../ui/markup.mjs";
import { warn } from "../ui/notify.mjs";
import { isRepeat } from "../ui/window.mjs";
import { t } from "../words.mjs";
import { challengeOf, ownCharacter } from "./actors.mjs";
import { MoonlightSheet, besideChat, counter, titleBox } from "./base-sheet.mjs";
import { SkillDialog } from "./skill-dialog.mjs";

const MOST_PIPS = 30;

/**
 * @param {string} words
 * @param {number} done
 * @param {number} limit
 */
const trackView = (words, done, limit) => html`<p class="ml-track" data-key="${words}">
  <span>${t(`ml.challenge.${words}`, { done, limit })}</span>
  ${Array.from({ length: Math.min(limit, MOST_PIPS) }, (_, n) => html`<i class="${n < done && "ml-lit"}"></i>`)}</p>`;

/** A challenge's sheet, which the whole table watches. */
export class ChallengePanel extends MoonlightSheet {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["ml-panel"],
    position: besideChat(380),
    actions: { attempt: ChallengePanel.#attempt },
  };

  /**
   * @this {ChallengePanel}
   * @param {PointerEvent} event
   * @param {HTMLElement} link
   */
  static #attempt(event, link) {
    const roller = ownCharacter();
    if (isRepeat(event)) return;
    if (roller) SkillDialog.open(roller, { scope: String(link.dataset.key), challenge: this.actor.uuid });
    else warn(t("ml.select_someone"));
  }

  /** @override */
  view() {
    const challenge = challengeOf(this.actor);
    const { required, advances, accidents, bonus_dice, derived } = challenge;
    const names = /** @type {const} */ (["required", "advances", "accidents", "bonus_dice"]);
    const typed = names.map((name) =>
      counter(t(`ml.challenge.${name}`), name, challenge[name], FIELDS.ChallengeSheet[name]),
    );
    // Links, because Foundry disables every button for an observer.
    const tests = ["primary", "secondary"].map(
      (stage) =>
        html`<a class="ml-link" role="button" tabindex="0" data-action="attempt" data-key="${stage}">${t(`ml.challenge.${stage}`)}</a>`,
    );
    return html`${titleBox(this.actor)}
      <p class="ml-status" role="status" data-status="${derived.status}">${t(`ml.challenge.status.${derived.status}`)}</p>
      ${trackView("advanced", advances, required)}${trackView("mishaps", accidents, FATAL_ACCIDENTS)}
      <p class="ep-hint">${t("ml.challenge.banked", { count: bonus_dice })}</p>
      ${derived.status === "open" && html`<div class="ep-row" data-key="tests">${tests}</div>`}
      ${this.actor.isOwner && html`<div class="ep-row" data-key="typed">${typed}</div>`}`;
  }
}
