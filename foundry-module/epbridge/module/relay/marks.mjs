// Draws a card's marks, such as the circle of a blast, on the map. The rules never read them back.

import { areaData, areaKind, areasOf } from "../core/compat.mjs";
import { t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { scaleOf, sceneOf } from "../documents/places.mjs";

const COLOURS = { bad: "#ff6a3d", good: "#74d99a", plain: "#62d0e0" };

/**
 * @param {Wire.Card | null | undefined} card
 * @returns {Wire.Mark[]}
 */
const marksOf = (card) => (card && card.mode === "public" && !card.undone && card.public?.marks) || [];

/**
 * @param {Wire.Card} card
 * @param {Wire.Mark} mark
 */
async function draw(card, { centre, radius, tone = "bad", direction = 0, angle = null }) {
  const scene = sceneOf(centre.map);
  if (!scene) return;
  const { perPixel } = scaleOf(scene);
  const shape = { x: centre.x / perPixel, y: centre.y / perPixel, radius: radius / perPixel };
  const data = areaData(scene, { ...shape, direction, angle }, COLOURS[tone], t("blast.mark"));
  const flags = { [MOD]: { card: card.id, actor: card.actors[0] } };
  await scene.createEmbeddedDocuments(areaKind(), [{ ...data, flags }]);
}

/** @param {(mark: Record<string, string>) => boolean} [isOld] Given the card and actor that made it. */
export function eraseMarks(isOld = () => true) {
  const erased = game.scenes.map(async (scene) => {
    const old = areasOf(scene).filter(({ flags }) => flags[MOD]?.card && isOld(flags[MOD]));
    const ids = old.map(({ id }) => id);
    if (ids.length > 0) await scene.deleteEmbeddedDocuments(areaKind(), ids);
  });
  return Promise.all(erased);
}

/**
 * Draws a card's marks, but only if they have changed, so that one that the GM has deleted stays deleted. A
 * new card's marks replace the same actor's older ones, which keeps the map clear.
 * @param {Wire.Card} card
 * @param {Wire.Card | null | undefined} shown The revision that is in chat now.
 */
export async function drawMarks(card, shown) {
  const marks = marksOf(card);
  if (JSON.stringify(marks) === JSON.stringify(marksOf(shown))) return;
  await Promise.all([
    eraseMarks((mark) => mark.card === card.id || (!shown && mark.actor === card.actors[0])),
    ...marks.map((mark) => draw(card, mark)),
  ]);
}
