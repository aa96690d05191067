// Starting an action with one click.

import { currentMode } from "../generation.mjs";
import { request } from "../table/requests.mjs";
import { Refusal, tell } from "../words.mjs";
import { DIALOGS } from "./dialogs.mjs";
import { warn } from "./notify.mjs";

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
    const dialog = error.phrase.key === "refusal.expired" ? undefined : DIALOGS[act.action.type];
    if (dialog) dialog.retry(act);
    else warn(tell(error.phrase));
    return false;
  }
}
