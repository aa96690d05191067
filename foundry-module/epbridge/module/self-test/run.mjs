// Runs the self-test, which checks that this Foundry behaves as the module expects, then removes all that it
// made.

import { Refusal, t, tell } from "../core/i18n.mjs";
import { Signal } from "../core/signal.mjs";
import { chat } from "./checks/chat.mjs";
import { client } from "./checks/client.mjs";
import { combat } from "./checks/combat.mjs";
import { documents } from "./checks/documents.mjs";
import { map } from "./checks/map.mjs";
import { others } from "./checks/others.mjs";
import { play } from "./checks/play.mjs";
import { preparing } from "./checks/preparing.mjs";
import { screen } from "./checks/screen.mjs";
import { tokens } from "./checks/tokens.mjs";
import { windows } from "./checks/windows.mjs";
import { TIMEOUT_MS, Skipped, pause, same } from "./expect.mjs";
import { Fixtures, leftovers } from "./fixtures.mjs";

/** @typedef {{id: string, status: "passed" | "failed" | "skipped", detail: string}} Result */

export const CHECKS = Object.entries({
  client,
  windows,
  documents,
  tokens,
  preparing,
  chat,
  others,
  map,
  screen,
  combat,
  play,
}).flatMap(([group, checks]) =>
  Object.entries(checks).map(([key, check]) => ({ id: `${group}.${key}`, check })),
);

/**
 * @param {string} id
 * @param {() => unknown} check
 * @returns {Promise<Result>}
 */
async function resultOf(id, check) {
  try {
    await check();
    return { id, status: "passed", detail: "" };
  } catch (error) {
    const detail = error instanceof Refusal ? tell(error.phrase) : String(Object(error).message ?? error);
    return { id, status: error instanceof Skipped ? "skipped" : "failed", detail };
  }
}

async function outOfTime() {
  await pause(3 * TIMEOUT_MS);
  throw new Error(t("self_test.out_of_time"));
}

class SelfTest {
  /** @type {Result[]} */
  results = [];
  total = CHECKS.length + 1;
  running = false;
  changed = new Signal();

  async run() {
    if (this.running) return;
    [this.running, this.results] = [true, []];
    this.changed.send();
    const fixtures = new Fixtures();
    for (const { id, check } of CHECKS) {
      this.results.push(await resultOf(id, () => Promise.race([check(fixtures), outOfTime()])));
      await fixtures.cleanUp();
      this.changed.send();
    }
    const removed = await resultOf("end.removed", async () => {
      await fixtures.tearDown();
      same(
        t("self_test.prop"),
        leftovers().map(({ uuid }) => uuid),
        [],
      );
    });
    this.results.push(removed);
    this.running = false;
    this.changed.send();
  }
}

export const selfTest = new SelfTest();
