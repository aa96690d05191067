// The ladder of difficulties, and the field that picks a rung.

import { RUNGS } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { segments } from "../../../ui/forms/controls.mjs";

/** @param {number} difficulty */
export const rungName = (difficulty) =>
  difficulty < RUNGS.length
    ? t(`ml.rung.${RUNGS[difficulty]}`)
    : t("ml.beyond", { extra: difficulty - RUNGS.length + 1 });

/** @param {string} value */
export const difficultyField = (value) => html`<div class="ep-field" data-key="difficulty">
  <span>${t("ml.difficulty")}</span>
  ${segments(
    "difficulty",
    value,
    t("ml.difficulty"),
    RUNGS.map((_, n) => [String(n), rungName(n)]),
  )}</div>`;
