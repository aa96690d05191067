// Models Foundry's `game`: the world's collections, its packages, its clock and who is connected.

import { Collection } from "../core/collection.mjs";
import { send, socket } from "../core/connection.mjs";
import { announce, guarded, listen } from "../core/events.mjs";
import { i18n } from "../core/i18n.mjs";
import { settings } from "../core/settings.mjs";
import { setup } from "../core/setup.mjs";
import { strict } from "../core/strict.mjs";
import { Combats } from "../documents/combat.mjs";
import { loadPack } from "../documents/compendium.mjs";
import { DocumentCollection, WORLD_COLLECTIONS, store } from "../documents/registry.mjs";
import { Scenes } from "../documents/scene.mjs";
import { Users } from "../documents/user.mjs";

const BUILDS = { 13: 346, 14: 366 };
const OPTIONAL_IN_SYSTEM = ["initiative", "primaryTokenAttribute", "secondaryTokenAttribute"];

const [system, ...modules] = setup.packages.map(({ manifest }) => manifest);
let serverStarted = 0;

export const game = strict(
  "game",
  {
    ready: false,
    userId: setup.user,
    version: `${setup.generation}.${BUILDS[setup.generation]}`,
    release: strict("game.release", { generation: setup.generation, build: BUILDS[setup.generation] }),
    system: strict("game.system", { grid: {}, ...system }, OPTIONAL_IN_SYSTEM),
    modules: new Collection(
      modules.map((manifest) => [
        manifest.id,
        strict("Module", { socket: false, active: true, ...manifest }, ["api"]),
      ]),
    ),
    packs: new Collection(),
    i18n,
    settings,
    socket,

    time: strict("game.time", {
      /** Counted from the server's start, so that only differences between readings mean anything. */
      get serverTime() {
        return Math.round(performance.now() - serverStarted);
      },

      get worldTime() {
        return settings.get("core", "time");
      },

      advance: (seconds) => settings.set("core", "time", game.time.worldTime + seconds),
    }),

    get user() {
      return game.users?.current ?? null;
    },

    get combat() {
      return game.combats?.viewed ?? null;
    },
  },
  // The collections do not exist before `setup`, and Dice So Nice is not installed.
  [...Object.values(WORLD_COLLECTIONS), "dice3d"],
);

/** @param {{world: {id: string, title: string}, started: number}} welcome */
export function enterWorld({ world: { id, title }, started }) {
  game.world = strict("game.world", { id, title });
  serverStarted = started;
}

/** @param {{world: object, active: string[], viewing: Record<string, string | null>}} welcome */
export function buildDocuments({ world, active, viewing }) {
  const classes = { User: Users, Scene: Scenes, Combat: Combats };
  for (const [type, key] of Object.entries(WORLD_COLLECTIONS)) {
    game[key] = new (classes[type] ?? DocumentCollection)();
    for (const source of world[key]) guarded(() => store(game[key], type, source, null)?.prepareData());
  }
  for (const source of world.packs) loadPack({ id: source._id, source });
  for (const user of game.users) user.active = active.includes(user.id);
  setViewedScenes(viewing);
}

function setViewedScenes(viewing) {
  for (const user of game.users ?? []) if (!user.isSelf) user.viewedScene = viewing[user.id] ?? null;
}

const reportViewedScene = () => send({ kind: "viewing", scene: game.user.viewedScene });

function setPresence(user, active) {
  if (user.active === active) return;
  user.active = active;
  if (!active) user.viewedScene = null;
  if (!active) announce("targets", { user: user.id, tokens: [] });
  Hooks.callAll("userConnected", user, active);
  announce("users");
}

listen("presence", ({ user, active }) => setPresence(game.users.get(user), active));
listen("reconnected", ({ active, viewing }) => {
  game.users?.forEach((user) => setPresence(user, active.includes(user.id)));
  setViewedScenes(viewing);
  if (game.user) reportViewedScene();
});
listen("viewing", ({ viewing }) => setViewedScenes(viewing));
listen("view", (scene) => {
  game.user.viewedScene = scene?.id ?? null;
  reportViewedScene();
});
