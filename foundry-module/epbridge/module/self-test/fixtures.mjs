// Creates and removes the documents that the checks work on. Each is flagged, so that it can be found and
// removed even after a reload. No player owns one, and the scene is never the active one.

import { t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { cardOf } from "../documents/card-data.mjs";
import { isStale } from "../documents/snapshots.mjs";
import { NPC } from "../games/eclipse-phase/ids.mjs";
import { isBridgeUp } from "../net/presence.mjs";
import { enqueue } from "../relay/queue.mjs";
import { TIMEOUT_MS, Skipped, pause, same, until } from "./expect.mjs";

export const GRID = { type: 1, size: 100, distance: 2, units: "m" };

/** The name of the compendium that this user's run makes. */
export const packName = () => `${MOD}-self-test-${game.user.id?.toLowerCase()}`;

/** @param {any} document */
const isFixture = (document) => document.flags[MOD]?.selfTest === game.user.id;

/**
 * This user's fixtures that still exist, in a safe order for deletion. The bridge's cards carry no flag, so
 * they are found by the actors that they name.
 */
export function leftovers() {
  const documents = [
    ...game.combats,
    ...game.scenes,
    ...game.actors,
    ...game.items,
    ...game.macros,
    ...game.journal,
    ...game.folders,
  ].filter(isFixture);
  const isAboutFixture = (/** @type {ChatMessage.Implementation} */ message) =>
    cardOf(message)?.actors.some((uuid) => documents.some((each) => uuid.startsWith(each.uuid)));
  return [
    ...game.messages.filter((message) => isFixture(message) || Boolean(isAboutFixture(message))),
    ...documents,
  ];
}

/** Deletes them one by one, and goes on if Foundry refuses one. */
export async function deleteLeftovers() {
  const pack = game.packs.get(`world.${packName()}`);
  for (const document of [...leftovers(), ...(pack ? [{ delete: () => pack.deleteCompendium() }] : [])]) {
    const deleted = /** @type {{delete(): Promise<unknown>}} */ (document).delete();
    await Promise.race([deleted.catch((error) => console.warn("EP Bridge:", error)), pause(TIMEOUT_MS)]);
  }
}

/** Waits for the relay to finish with the fixtures, including the work that its own writes cause. */
async function drain() {
  for (let rounds = 0; rounds < 3; rounds++) {
    await Promise.race([new Promise((done) => enqueue(async () => done(null))), pause(TIMEOUT_MS)]);
  }
}

/** What one run of the self-test has made or changed. Every check is given it. */
export class Fixtures {
  /** @type {(() => unknown)[]} */
  #cleanUps = [];
  /** @type {Map<string, Promise<any>>} */
  #shared = new Map();
  #viewed = canvas.scene;
  #tornDown = false;

  /**
   * @param {"Actor" | "ChatMessage" | "Combat" | "Folder" | "Item" | "JournalEntry" | "Macro" | "Scene"} type
   * @param {Record<string, any>} data
   * @param {object} [options]
   * @returns {Promise<any>}
   */
  async create(type, data, options = {}) {
    const flags = { [MOD]: { ...data.flags?.[MOD], selfTest: game.user.id } };
    const documents = /** @type {any} */ (CONFIG[type].documentClass);
    const made = await documents.create({ name: t("self_test.prop"), ...data, flags }, options);
    // A check that ran out of time may still be creating things.
    if (this.#tornDown) await deleteLeftovers();
    if (!made || this.#tornDown) throw new Error(t("self_test.never", { what: `${type}.create` }));
    return made;
  }

  /**
   * @param {Record<string, unknown>} [data]
   * @param {object} [options]
   * @returns {Promise<Actor.Implementation>} Once the relay has no more to write to it.
   */
  async actor(data = {}, options = {}) {
    const actor = await this.create("Actor", { type: NPC, ...data }, options);
    if (isBridgeUp()) await until("system.derived", () => !isStale(actor));
    return actor;
  }

  /**
   * Makes something once for all the checks that use it. If that fails, each of them fails.
   * @template T
   * @param {string} name
   * @param {() => Promise<T>} make
   * @returns {Promise<T>}
   */
  once(name, make) {
    if (!this.#shared.has(name)) this.#shared.set(name, make());
    return /** @type {Promise<T>} */ (this.#shared.get(name));
  }

  /**
   * @param {Record<string, unknown>} [data]
   * @returns {Promise<Scene.Implementation>}
   */
  newScene(data = {}) {
    // Foundry would otherwise make a thumbnail, which is a file that outlives its scene.
    const hidden = { active: false, navigation: false, thumb: null };
    return this.create("Scene", { ...hidden, width: 1000, height: 1000, padding: 0, grid: GRID, ...data });
  }

  scene() {
    return this.once("scene", () => this.newScene());
  }

  /**
   * @param {Actor.Implementation} actor
   * @param {Record<string, unknown>} [data]
   * @returns {Promise<TokenDocument.Implementation & {actor: Actor.Implementation}>}
   */
  async token(actor, data = {}) {
    const draft = await actor.getTokenDocument({ x: 100, y: 100, hidden: true, ...data });
    const made = await (await this.scene()).createEmbeddedDocuments("Token", [draft.toObject()]);
    return /** @type {any} */ (made?.[0]);
  }

  async view() {
    const scene = await this.scene();
    if (canvas.scene !== scene) await scene.view();
    if (!canvas.ready) throw new Skipped(t("self_test.needs.map"));
    return scene;
  }

  /** @param {() => unknown} undo Runs when the current check ends, however it ends. */
  afterwards(undo) {
    this.#cleanUps.push(undo);
  }

  /**
   * Records the calls of one of Foundry's hooks.
   * @param {string} hook
   * @param {(...details: any[]) => unknown} [answer]
   * @returns {any[][]} Fills with the arguments of each call, until the check ends.
   */
  recordHook(hook, answer = () => {}) {
    /** @type {any[][]} */
    const calls = [];
    const id = Hooks.on(/** @type {any} */ (hook), (/** @type {any[]} */ ...details) => {
      calls.push(details);
      return answer(...details);
    });
    this.afterwards(() => Hooks.off(/** @type {any} */ (hook), id));
    return calls;
  }

  /**
   * @param {string[]} hooks
   * @returns {(fixture: {uuid: string}) => void} Fails unless each has since been called for that fixture, or a part of it.
   */
  expectHooks(hooks) {
    const heard = hooks.map((hook) => this.recordHook(hook));
    return ({ uuid }) => {
      const concerns = (/** @type {any[]} */ [document]) => document.uuid?.startsWith(uuid);
      same(
        "Hooks.on",
        hooks.filter((_, index) => heard[index].some(concerns)),
        hooks,
      );
    };
  }

  /**
   * Replaces a method of one fixture, and records Foundry's calls to it.
   * @param {object} fixture
   * @param {string} method
   */
  intercept(fixture, method) {
    /** @type {any[][]} */
    const calls = [];
    const value = async (/** @type {any[]} */ ...details) => (calls.push(details), fixture);
    const own = Object.getOwnPropertyDescriptor(fixture, method);
    Object.defineProperty(fixture, method, { value, configurable: true });
    this.afterwards(() =>
      own ? Object.defineProperty(fixture, method, own) : Reflect.deleteProperty(fixture, method),
    );
    return calls;
  }

  async cleanUp() {
    for (const undo of this.#cleanUps.splice(0).reverse()) {
      try {
        await Promise.race([undo(), pause(TIMEOUT_MS)]);
      } catch (error) {
        console.warn("EP Bridge:", error);
      }
    }
  }

  async tearDown() {
    this.#tornDown = true;
    this.afterwards(() => canvas.scene !== this.#viewed && this.#viewed?.view());
    await this.cleanUp();
    await drain();
    await deleteLeftovers();
  }
}

/**
 * A group of checks. Each is described on screen by the language key `self_test.<group>.<key>`.
 * @typedef {Record<string, (fixtures: Fixtures) => unknown>} Checks
 */
