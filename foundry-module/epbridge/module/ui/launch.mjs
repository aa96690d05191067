// Starts an action from a single click, without its dialog if possible.

import { currentMode } from "../core/compat.mjs";
import { Refusal, tell } from "../core/i18n.mjs";
import { warn } from "../core/notify.mjs";
import { DIALOGS } from "../core/registry.mjs";
import { request } from "../net/requests.mjs";

// The refusals that are shown as a warning: no choice in a dialog would mend them, and its preview would not
// even show them.
const NOT_FOR_A_DIALOG =
  /\.(expired|cancelled|already_followed|offer_over|foundry|internal|journal_failed|unfinished|gone|not_owner|sheet_full)$/;

/**
 * Sends an action. If it is refused, or would have to guess who is meant, its dialog opens instead, so that
 * the user can correct it.
 * @param {Omit<Wire.Act, "type">} act
 * @param {string} control
 * @returns {Promise<boolean>} Whether it was carried out.
 */
export async function launch(act, control) {
  const whole = { mode: currentMode(), ...act };
  const dialog = DIALOGS[act.action.type];
  if (dialog?.mustAsk?.(whole)) {
    dialog.open(whole);
    return false;
  }
  try {
    return await request({ type: "act", ...whole }, control);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (dialog && !NOT_FOR_A_DIALOG.test(error.phrase.key)) dialog.open(whole);
    else warn(tell(error.phrase));
    return false;
  }
}
