// Describes the connection to the bridge: a colour, a label, and what the user can do about it.

import { t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { isBridgeUp } from "../net/presence.mjs";
import { link } from "../relay/link.mjs";
import { mayRelay } from "../relay/relay.mjs";

/** @typedef {{colour: "green" | "amber" | "red", label: string, remedy: string}} Status */

const CONNECTED = ["relay", "standby"];
const NO_FAULT = ["connecting", "no_code", "no_gm", "no_bridge"];

/**
 * @param {string} state
 * @returns {Status}
 */
function describe(state) {
  const label = t(`link.${state}.label`);
  if (state === "ready") return { colour: "green", label, remedy: "" };
  const remedy = t(`link.${state}.remedy`, { address: game.settings.get(MOD, "address") });
  return { colour: NO_FAULT.includes(state) ? "amber" : "red", label, remedy };
}

/** The state of this tab's own connection to the bridge. */
export const ownStatus = () => describe(CONNECTED.includes(link.state) ? "ready" : link.state);

/** Whether a click would be answered, by any GM's tab, and if not, what this user can do about it. */
export function bridgeStatus() {
  if (isBridgeUp()) return describe("ready");
  if (mayRelay()) return describe(CONNECTED.includes(link.state) ? "connecting" : link.state);
  return describe(game.users.activeGM ? "no_bridge" : "no_gm");
}
