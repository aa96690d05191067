// A GM's request that changes nothing: to the bridge, through the relay if this tab is not it.

import { say } from "../core/i18n.mjs";
import { broadcast, onMessage } from "../net/channel.mjs";
import { isBridgeUp, presenceChanged } from "../net/presence.mjs";
import { LinkLost, link } from "./link.mjs";
import { refusalOf } from "./user-queue.mjs";

/** @import { Errand, Return } from "../net/channel.mjs" */

const PATIENCE_MS = 60_000;
const NO_BRIDGE = { refusal: say("refusal.needs_bridge") };

/** @type {Map<string, (brought: Return) => void>} */
const awaited = new Map();

/**
 * @param {Errand} errand
 * @returns {Promise<Return>}
 */
async function askBridge(errand) {
  try {
    return { reply: await link.ask(errand) };
  } catch (error) {
    return error instanceof LinkLost ? NO_BRIDGE : refusalOf(error);
  }
}

/**
 * @param {Errand} errand
 * @returns {Promise<Return>}
 */
async function askRelay(errand) {
  const id = foundry.utils.randomID();
  const giveUp = () => awaited.get(id)?.(NO_BRIDGE);
  const [timer, stop] = [
    setTimeout(giveUp, PATIENCE_MS),
    presenceChanged.listen(() => isBridgeUp() || giveUp()),
  ];
  broadcast("errand", { id, errand });
  const brought = await new Promise((resolve) => awaited.set(id, resolve));
  awaited.delete(id);
  clearTimeout(timer);
  stop();
  return brought;
}

/**
 * @param {Errand} errand
 * @returns {Promise<Return>}
 */
export async function runErrand(errand) {
  if (link.holdsLease) return askBridge(errand);
  return isBridgeUp() ? askRelay(errand) : NO_BRIDGE;
}

export function serveErrands() {
  onMessage("returned", ({ id, ...brought }) => awaited.get(id)?.(brought));
  onMessage("errand", async ({ id, errand }) => {
    if (link.holdsLease && ["read", "export"].includes(errand?.type))
      broadcast("returned", { id, ...(await askBridge(errand)) });
  });
}
