// Keeps the browser from freezing a GM's tab while it is hidden, which would stop the whole table.

import { MOD } from "../core/ids.mjs";

let requested = false;

/**
 * Holds a Web Lock for the rest of the page's life. Chrome's Energy Saver spares a tab that holds one, but not
 * one that only has a websocket. The lock is shared, since a tab that stands by must be able to take over.
 */
export function stayAwake() {
  if (requested) return;
  requested = true;
  // A page on plain http has no locks, and a browser that blocks the site's storage refuses them.
  navigator.locks?.request(`${MOD}.awake`, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
}
