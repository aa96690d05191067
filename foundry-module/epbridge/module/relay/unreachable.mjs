// Works out why the bridge cannot be reached: it is not running, or the browser blocks the connection.

const PRIVATE_HOST =
  /^(localhost|127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|\[::1\]|[^.]+$|.*\.(local|lan|home)$)/;

/**
 * To a page, a blocked connection looks just like a stopped bridge; only the browser's permission tells them
 * apart. That permission reads "denied" on any plain http page, even on a LAN, where connections do work.
 * @returns {Promise<"blocked" | "unreachable">}
 */
export async function whyUnreachable() {
  try {
    const name = /** @type {PermissionName} */ (/** @type {string} */ ("loopback-network"));
    const { state } = await navigator.permissions.query({ name });
    const meaningful = window.isSecureContext || !PRIVATE_HOST.test(location.hostname);
    return state === "denied" && meaningful ? "blocked" : "unreachable";
  } catch {
    return "unreachable";
  }
}
