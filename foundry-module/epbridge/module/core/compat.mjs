// Every difference between Foundry 13 and 14. The type declarations describe 13, hence the casts.

/** The major versions of Foundry that the module supports. Foundry calls them generations. */
export const GENERATIONS = [13, 14];

const isModern = () => game.release.generation >= 14;

/**
 * Our name for each private roll mode, by its name in 13 and in 14.
 * @type {Record<string, Wire.Card["mode"]>}
 */
const MODES = {
  gmroll: "gm",
  blindroll: "blind",
  selfroll: "self",
  gm: "gm",
  blind: "blind",
  self: "self",
};

/**
 * Foundry's names for the setting that holds a user's roll mode, and for that mode.
 * @param {"public" | "gm" | "blind" | "self"} mode
 */
export const modeSetting = (mode) =>
  /** @type {["rollMode", string]} */ (isModern() ? ["messageMode", mode] : ["rollMode", `${mode}roll`]);

/**
 * The roll mode chosen under this user's chat box. Any other, such as "in character", is public.
 * @returns {Wire.Card["mode"]}
 */
export function currentMode() {
  const [setting] = modeSetting("public");
  return MODES[String(game.settings.get("core", setting))] ?? "public";
}

/**
 * Who Foundry itself would show a roll to, in each private mode. The self-test compares it with our choice.
 * @returns {Record<string, {whisper?: string[], blind?: boolean}>}
 */
export function audienceOfModes() {
  const messages = /** @type {any} */ (ChatMessage);
  const apply = (/** @type {string} */ mode) =>
    isModern() ? messages.applyMode({}, mode) : messages.applyRollMode({}, `${mode}roll`);
  return { gm: apply("gm"), blind: apply("blind"), self: apply("self") };
}

/**
 * The part of a new scene that gives it a picture. Generation 14 keeps it on a level.
 * @param {string} src
 * @param {string} name
 */
export function backdrop(src, name) {
  const background = { src };
  // A token that names no level stands on the one with this id.
  return isModern() ? { levels: [{ _id: "defaultLevel0000", name, background }] } : { background };
}

/**
 * @param {Scene.Implementation} scene
 * @returns {string | null | undefined}
 */
export const backdropOf = (scene) =>
  (isModern() ? Reflect.get(scene, "levels").contents[0] : scene)?.background.src;

/**
 * The part of an update that removes a key.
 * @param {string[]} path
 * @returns {Record<string, unknown>}
 */
export function deletion(path) {
  if (isModern()) return { [path.join(".")]: /** @type {any} */ (globalThis)._del };
  return { [[...path.slice(0, -1), `-=${path.at(-1)}`].join(".")]: null };
}

const ARC_STEPS = 12;

/** The type of document that draws an area on the map. */
export const areaKind = () => /** @type {"Region"} */ (isModern() ? "Region" : "MeasuredTemplate");

/**
 * The areas drawn on a scene.
 * @param {Scene.Implementation} scene
 * @returns {{id: string, flags: Record<string, any>}[]}
 */
export const areasOf = (scene) => /** @type {any[]} */ ([...(isModern() ? scene.regions : scene.templates)]);

/**
 * A circle, or with an `angle` a cone, as a region on 14 and a template on 13.
 * @param {Scene.Implementation} scene
 * @param {{x: number, y: number, radius: number, direction: number, angle: number | null}} shape In pixels
 *   and degrees.
 * @param {string} colour
 * @param {string} name
 * @returns {any}
 */
export function areaData(scene, { x, y, radius, direction, angle }, colour, name) {
  if (!isModern()) {
    const distance = (radius * scene.grid.distance) / scene.grid.size;
    const kind = angle === null ? { t: "circle" } : { t: "cone", direction, angle };
    return { ...kind, x: Math.round(x), y: Math.round(y), distance, fillColor: colour };
  }
  const arc = Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
    const turned = ((direction + (angle ?? 0) * (step / ARC_STEPS - 0.5)) * Math.PI) / 180;
    return [x + radius * Math.cos(turned), y + radius * Math.sin(turned)];
  });
  const shape =
    angle === null ? { type: "circle", x, y, radius } : { type: "polygon", points: [x, y, ...arc.flat()] };
  return { name, color: colour, shapes: [shape], visibility: CONST.REGION_VISIBILITY.ALWAYS };
}

/**
 * A chat line as it was typed. Generation 14 hands it over as HTML.
 * @param {string} line
 */
export function typedText(line) {
  if (!isModern() || !line.startsWith("<")) return line.trim();
  const { body } = new DOMParser().parseFromString(line.replace(/<br\s*\/?>|<\/p>/g, " $&"), "text/html");
  return (body.textContent ?? "").trim();
}

/**
 * Something that can search all of the user's browser windows. Generation 14 lets a user move the chat, or
 * any window, to a browser window of its own.
 * @returns {Pick<ParentNode, "querySelectorAll"> | undefined}
 */
export const everyWindow = () => (isModern() ? Reflect.get(foundry.applications, "detached") : document);

/**
 * The elements that match, in all of the user's browser windows. It runs on every click, so it searches the
 * main window alone rather than throw if a later Foundry moves that search.
 * @param {string} selector
 */
export function inEveryWindow(selector) {
  const found = everyWindow()?.querySelectorAll?.(selector) ?? document.querySelectorAll(selector);
  return /** @type {HTMLElement[]} */ ([...found]);
}

/**
 * Adds a status icon to Foundry's list. On generation 14 the list may be an object, keyed by id.
 * @param {CONFIG.StatusEffect} status
 */
export function addStatus(status) {
  if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
  else Reflect.set(CONFIG.statusEffects, status.id, status);
}
