// The ladder of difficulties, and the field that picks one.

import { RUNGS } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { radios } from "../../../ui/forms/fields.mjs";

/** @param {number} difficulty */
export const rungName = (difficulty) =>
  difficulty < RUNGS.length
    ? t(`ml.rung.${RUNGS[difficulty]}`)
    : t("ml.beyond", { extra: difficulty - RUNGS.length + 1 });

/** @param {number} difficulty The one that is ticked. */
export const difficultyField = (difficulty) =>
  radios(
    "difficulty",
    t("ml.difficulty"),
    RUNGS.map((_, n) => [n, rungName(n)]),
    { get: () => difficulty },
  );
