// What the trial does inside Foundry's page. It is sent to the page whole, so it imports nothing, and it works
// where the module is not enabled. `tsc` checks each call against Foundry's declarations.

const MOD = "epbridge";
// The world settings that pairing and playing write.
const SETTINGS = /** @type {const} */ (["bridge", "head", "last_outcome", "system"]);

/** The kinds of document that a trial creates, in a safe order for deletion. */
const documents = () => [
  ...game.messages,
  ...game.combats,
  ...game.scenes,
  ...game.journal,
  ...game.macros,
  ...game.items,
  ...game.actors,
  ...game.folders,
  ...game.users,
];

/** @param {string} id */
function tokenDocument(id) {
  const found = game.scenes.active?.tokens.get(id);
  if (!found) throw new Error(`game.scenes.active.tokens.get("${id}")`);
  return found;
}

/** @param {string} id */
function token(id) {
  const found = canvas.tokens?.get(id);
  if (!found) throw new Error(`canvas.tokens.get("${id}")`);
  return found;
}

export function describeWorld() {
  const module = game.modules.get(MOD);
  return {
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
    browser: navigator.userAgent,
    // Where the module is not enabled, its actors are there but invalid.
    actors: game.actors.size + game.actors.invalidDocumentIds.size,
    isGamemaster: game.user.hasRole("GAMEMASTER"),
    otherGM: game.users.find((user) => user.active && user.isGM && !user.isSelf)?.name ?? null,
    module: module ? { active: module.active, version: module.version } : null,
  };
}

/** What `restoreWorld` needs. */
export const noteWorld = () => ({
  uuids: documents().map(({ uuid }) => uuid),
  settings: SETTINGS.map((key) => game.settings.get(MOD, key)),
  scene: game.scenes.active?.id ?? "",
});

/**
 * Deletes what has been created since `noteWorld`, and puts the settings back.
 * @param {ReturnType<typeof noteWorld>} before
 * @returns {Promise<string[]>} The UUIDs of what is left.
 */
export async function restoreWorld({ uuids, settings, scene }) {
  const added = () => documents().filter(({ uuid }) => !uuids.includes(uuid));
  await game.scenes.get(scene)?.activate();
  for (const document of added()) await /** @type {{delete(): Promise<unknown>}} */ (document).delete();
  for (const [index, key] of SETTINGS.entries()) await game.settings.set(MOD, key, settings[index]);
  return added().map(({ uuid }) => uuid);
}

/** In a new world, a tour covers the screen and the sidebar is folded. */
export function showChat() {
  foundry.nue.Tour.activeTour?.exit();
  ui.sidebar?.expand();
  ui.sidebar?.changeTab("chat", "primary");
}

/** @param {"pairing" | "selfTest"} key */
export async function openMenu(key) {
  const Menu = /** @type {new () => foundry.applications.api.ApplicationV2} */ (
    game.settings.menus.get(`${MOD}.${key}`)?.type
  );
  await new Menu().render({ force: true });
}

/** Closes the module's windows and the token's menu, which would cover the next step. */
export async function closeWindows() {
  const open = [...foundry.applications.instances.values()];
  await Promise.all(open.filter(({ element }) => element?.matches(".epbridge")).map((each) => each.close()));
  await canvas.tokens?.hud?.close();
}

/**
 * A user with no character would be asked to choose one.
 * @param {string} name
 * @param {string} tokenId
 */
export async function addPlayer(name, tokenId) {
  const character = game.scenes.active?.tokens.get(tokenId)?.actorId ?? null;
  await CONFIG.User.documentClass.create({ name, role: CONST.USER_ROLES.PLAYER, character });
}

/** @param {string} id */
export const isDrawn = (id) => Boolean(canvas.ready && canvas.tokens?.get(id));

/** @param {string} id */
export const target = (id) => token(id).setTarget(true, { releaseOthers: true });

/** @param {string} id */
export async function openHud(id) {
  token(id).control({ releaseOthers: true });
  // The declarations of 13 leave `bind` out; those of 14 have it.
  await /** @type {any} */ (canvas.tokens).hud.bind(token(id));
}

/**
 * @param {string} id
 * @returns {Promise<string | undefined>} The id of the sheet's element.
 */
export async function openSheet(id) {
  const sheet = /** @type {foundry.applications.api.ApplicationV2 | undefined} */ (
    tokenDocument(id).actor?.sheet
  );
  return (await sheet?.render({ force: true }))?.id;
}

/**
 * The sum of one of an actor's counters: the damage of its bodies, or the rounds spent by its gear.
 * @param {string} id
 * @param {"bodies" | "gear"} part
 * @param {"damage" | "spent"} counter
 */
export function total(id, part, counter) {
  const system = /** @type {any} */ (tokenDocument(id).actor?.toObject().system);
  return Object.values(system[part]).reduce((sum, each) => sum + (each[counter] ?? 0), 0);
}

/** The ids of the module's cards, oldest first. */
export const cards = () => game.messages.filter(({ flags }) => Boolean(flags[MOD]?.card)).map(({ id }) => id);

/** @param {Element} element */
const textOf = (element) => ("value" in element ? `${element.value} ` : "") + element.textContent;

/** All that a screenshot could show as text. */
export const shownText = () =>
  [document.body.innerText, ...[...document.querySelectorAll("input, textarea")].map(textOf)].join("\n");

/**
 * Gives the attribute `data-secret` to the innermost elements that hold one of these texts.
 * @param {string[]} secrets
 */
export function markSecrets(secrets) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/\s+/g, " ");
  for (const secret of secrets.map(plain)) {
    const holds = (/** @type {Node} */ node) =>
      plain(node instanceof Element ? textOf(node) : (node.textContent ?? "")).includes(secret);
    for (const element of [...document.body.querySelectorAll("*")].filter(holds)) {
      const inner = [...element.childNodes].filter(holds);
      const isOwn = inner.length === 0 || inner.some((node) => node instanceof Text);
      if (isOwn) element.setAttribute("data-secret", "");
    }
  }
}
