// What the key for attacking does.

import { openConflicts } from "./actors.mjs";
import { ExchangeDialog } from "./dialogs/exchange-dialog.mjs";
import { SkillDialog } from "./dialogs/skill-dialog.mjs";
import { participantsOf } from "./models/participants.mjs";

/** @type {import("../../core/registry.mjs").Game["shortcuts"]} */
export const shortcuts = {
  /** An exchange of the conflict that the character is in, or else a test. */
  attack(actor) {
    const conflict = openConflicts().findLast((each) =>
      participantsOf(each).some((one) => one.actor === actor),
    );
    if (!conflict) return SkillDialog.openFor(actor, { draw: {} });
    return ExchangeDialog.openFor(actor, { type: "ml.exchange", conflict: conflict.uuid });
  },
};
