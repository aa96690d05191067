// Models `debounce` and `Semaphore`, of `foundry.utils`.

/**
 * @param {Function} callback
 * @param {number} delay In milliseconds.
 * @returns {Function}
 */
export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

/** Runs at most `max` tasks at a time, in the order they were added. */
export class Semaphore {
  #waiting = [];
  #active = 0;

  constructor(max = 1) {
    this.max = max;
  }

  get active() {
    return this.#active;
  }

  get remaining() {
    return this.#waiting.length;
  }

  add(task, ...args) {
    return new Promise((resolve, reject) => {
      this.#waiting.push(async () => {
        try {
          resolve(await task(...args));
        } catch (error) {
          reject(error);
        }
      });
      this.#advance();
    });
  }

  async #advance() {
    if (this.#active >= this.max || !this.#waiting.length) return;
    this.#active += 1;
    await this.#waiting.shift()();
    this.#active -= 1;
    this.#advance();
  }
}
