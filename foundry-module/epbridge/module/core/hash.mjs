// A short hash, for telling whether some data has changed.

/**
 * Two 32-bit FNV-style lanes over JSON with sorted keys. `crypto.subtle` is missing on plain http.
 * @param {unknown} data
 */
export function hash(data) {
  const json = JSON.stringify(data, (_, value) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < json.length; index++) {
    low = Math.imul(low ^ json.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ json.charCodeAt(index), 0x5bd1e995);
  }
  return [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, "0")).join("");
}
