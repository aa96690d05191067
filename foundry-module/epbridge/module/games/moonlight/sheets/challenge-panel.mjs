import { FATAL_ACCIDENTS } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { warn } from "../../../core/notify.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { challengeOf, ownCharacter } from "../actors.mjs";
import { STAGES, SkillDialog } from "../dialogs/skill-dialog.mjs";
import {
  MoonlightSheet,
  besideChat,
  counter,
  link,
  onSingleClicks,
  shareButton,
  titleBox,
} from "./base-sheet.mjs";

const MOST_PIPS = 30;

/**
 * @param {string} words
 * @param {number} done
 * @param {number} limit
 */
const trackView = (words, done, limit) => html`<p class="ml-track" data-key="${words}">
  <span>${t(`ml.challenge.${words}`, { done, limit })}</span>
  ${Array.from({ length: Math.min(limit, MOST_PIPS) }, (_, n) => html`<i class="${n < done && "ml-lit"}"></i>`)}</p>`;

/**
 * @this {ChallengePanel}
 * @param {HTMLElement} pressed
 */
function attempt({ dataset }) {
  const roller = ownCharacter();
  if (roller)
    SkillDialog.openFor(roller, { type: "ml.test", stage: dataset.key, challenge: this.actor.uuid });
  else warn(t("ml.select_someone"));
}

/** A challenge's sheet, which the whole table watches. */
export class ChallengePanel extends MoonlightSheet {
  /** @override */
  static DEFAULT_OPTIONS = {
    classes: ["ml-panel"],
    position: besideChat(380),
    actions: onSingleClicks({ attempt }),
  };

  /** @override */
  view() {
    const challenge = challengeOf(this.actor);
    const { required, advances, accidents, bonus_dice, derived } = challenge;
    const names = /** @type {const} */ (["required", "advances", "accidents", "bonus_dice"]);
    const typed = names.map((name) =>
      counter(t(`ml.challenge.${name}`), name, challenge[name], FIELDS.ChallengeSheet[name]),
    );
    const tests = STAGES.map((stage) => link("attempt", stage, t(`ml.challenge.${stage}`)));
    const hint = bonus_dice > 0 ? t("ml.challenge.banked", { count: bonus_dice }) : t("ml.challenge.how");
    return html`${titleBox(this.actor)}${shareButton(this.actor)}
      <p class="ml-status" role="status" data-status="${derived.status}">${t(`ml.challenge.status.${derived.status}`)}</p>
      ${trackView("advanced", advances, required)}${trackView("mishaps", accidents, FATAL_ACCIDENTS)}
      ${derived.status === "open" && html`<p class="ep-hint">${hint}</p>`}
      ${derived.status === "open" && !this.actor.pack && html`<div class="ep-row" data-key="tests">${tests}</div>`}
      ${this.actor.isOwner && html`<div class="ep-row" data-key="typed">${typed}</div>`}`;
  }
}
