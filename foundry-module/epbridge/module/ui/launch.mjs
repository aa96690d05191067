// Starting an action with one click.

import { currentMode } from "../generation.mjs";
import { request } from "../table/requests.mjs";
import { Refusal, tell } from "../words.mjs";
import { DIALOGS } from "./dialogs.mjs";
import { warn } from "./notify.mjs";

// No choice in a dialog would mend these, and its preview would not even show them.
const BEYOND_A_DIALOG =
  /\.(expired|already_followed|foundry|internal|journal_failed|unfinished|gone|not_owner|sheet_full)$/;

/**
 * A refused action opens in its dialog, if it has one, where the way out is at hand.
 * @param {Omit<Wire.Act, "type">} act
 * @param {string} control
 * @returns {Promise<boolean>} Whether it was carried out.
 */
export async function launch(act, control) {
  try {
    return await request({ type: "act", mode: currentMode(), ...act }, control);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const dialog = BEYOND_A_DIALOG.test(error.phrase.key) ? undefined : DIALOGS[act.action.type];
    if (dialog) dialog.retry(act);
    else warn(tell(error.phrase));
    return false;
  }
}
