// The signal: how one part of the module tells others of a change without importing them.

/** Tells whoever listens that something has changed. */
export class Signal {
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /**
   * @param {() => void} listener
   * @returns {() => void} Stops listening.
   */
  listen(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  send() {
    for (const listener of [...this.#listeners]) listener();
  }
}
