// A file's trip to the bridge's readers, through the relay if this tab is not it.

import { LARGEST_FILE_MB, LONGEST_PACKED } from "../generated/imports.mjs";
import { LinkLost, link } from "../relay/link.mjs";
import { tableChoices } from "../settings.mjs";
import { broadcast, onMessage } from "../table/channel.mjs";
import { isBridgeUp, presenceChanged } from "../table/presence.mjs";
import { say } from "../words.mjs";

/** @typedef {{characters?: Wire.Imported[], refusal?: Wire.Phrase}} Reading */

const PATIENCE_MS = 60_000;
const NO_BRIDGE = { refusal: say("refusal.import_no_bridge") };

/** @type {Map<string, (reading: Reading) => void>} */
const awaited = new Map();

/**
 * The bytes go as they are, since only the bridge knows their encoding.
 * @param {Blob} blob
 * @returns {Promise<string>} Gzipped, in base 64.
 */
async function pack(blob) {
  const packed = await new Response(blob.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(packed));
  return String(reader.result).split(",")[1];
}

/**
 * @param {string} file
 * @returns {Promise<Reading>}
 */
async function askBridge(file) {
  try {
    const reply = await link.ask({ type: "read", file, table: tableChoices() });
    return reply.type === "found" ? { characters: reply.characters } : NO_BRIDGE;
  } catch (error) {
    return error instanceof LinkLost ? NO_BRIDGE : { refusal: /** @type {any} */ (error).phrase };
  }
}

/**
 * @param {string} file
 * @returns {Promise<Reading>}
 */
async function askRelay(file) {
  const id = foundry.utils.randomID();
  const giveUp = () => awaited.get(id)?.(NO_BRIDGE);
  const [timer, stop] = [
    setTimeout(giveUp, PATIENCE_MS),
    presenceChanged.listen(() => isBridgeUp() || giveUp()),
  ];
  broadcast("read", { id, file });
  const reading = await new Promise((resolve) => awaited.set(id, resolve));
  awaited.delete(id);
  clearTimeout(timer);
  stop();
  return reading;
}

/**
 * @param {Blob} blob
 * @returns {Promise<Reading>}
 */
export async function read(blob) {
  if (blob.size > LARGEST_FILE_MB * 2 ** 20) {
    return { refusal: say("refusal.import_too_large", { limit: LARGEST_FILE_MB }) };
  }
  const file = await pack(blob).catch(() => null);
  if (file === null) return { refusal: say("refusal.import_unreadable") };
  if (file.length > LONGEST_PACKED) {
    return { refusal: say("refusal.import_too_dense", { limit: (LONGEST_PACKED * 0.75) / 1e6 }) };
  }
  if (link.holdsLease) return askBridge(file);
  return isBridgeUp() ? askRelay(file) : NO_BRIDGE;
}

export function serveReadings() {
  onMessage("found", ({ id, ...reading }) => awaited.get(id)?.(reading));
  onMessage("read", async ({ id, file }) => {
    if (link.holdsLease) broadcast("found", { id, ...(await askBridge(file)) });
  });
}
