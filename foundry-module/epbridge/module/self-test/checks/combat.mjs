// Checks Foundry's combat tracker. These combatants have no actor, so the relay leaves them alone.

import { t } from "../../core/i18n.mjs";
import { MOD } from "../../core/ids.mjs";
import { quietly } from "../../games/eclipse-phase/initiative/announce.mjs";
import { Skipped, same, until } from "../expect.mjs";

/** @import { Fixtures } from "../fixtures.mjs" */

/**
 * @param {Fixtures} fixtures
 * @param {Record<string, number | null>} scores By name.
 * @returns {Promise<Combat.Implementation>}
 */
async function fightOf(fixtures, scores) {
  const fight = await fixtures.create("Combat", { scene: (await fixtures.scene()).id });
  fixtures.afterwards(() => fight.delete());
  const combatants = Object.entries(scores).map(([name, initiative]) => ({ name, initiative, hidden: true }));
  await fight.createEmbeddedDocuments("Combatant", combatants);
  return fight;
}

/** @param {Combat.Implementation} fight */
const order = (fight) => fight.turns.map(({ name }) => name).join("");

/**
 * @param {Fixtures} fixtures
 * @returns {Promise<{fight: Combat.Implementation, element: HTMLElement}>}
 */
async function shownFight(fixtures) {
  await fixtures.view();
  if (game.combat) throw new Skipped(t("self_test.needs.tracker"));
  const rendered = fixtures.recordHook("renderCombatTracker");
  const fight = await fightOf(fixtures, { a: 1 });
  const [, element] = await until("renderCombatTracker", () =>
    rendered.find(
      ([tracker, element]) => tracker.viewed === fight && element.querySelector("li[data-combatant-id]"),
    ),
  );
  return { fight, element };
}

/** @type {import("../fixtures.mjs").Checks} */
export const combat = {
  async order(fixtures) {
    const fight = await fightOf(fixtures, { a: 10, b: 30, c: 20 });
    same("combat.turns", order(fight), "bca");
    const ranks = fight.combatants.map(({ id, name }) => ({
      _id: id,
      flags: { [MOD]: { row: JSON.stringify({ rank: "abc".indexOf(String(name)) }) } },
    }));
    await fight.updateEmbeddedDocuments("Combatant", ranks);
    same("combat._sortCombatants", order(fight), "abc");
  },

  async turn(fixtures) {
    const fight = await fightOf(fixtures, { a: 20, b: 10 });
    await fight.update({ round: 2, turn: 1 });
    same("combat.combatant", [fight.started, fight.combatant?.name], [true, "b"]);
    await fight.update({ round: 0, turn: null });
    same("combat.turn", [fight.started, fight.turn], [false, null]);
  },

  async quiet(fixtures) {
    const fight = await fightOf(fixtures, { a: 20, b: 10 });
    await fight.update({ round: 1, turn: 0 }, quietly());
    const [changes, _id] = [fixtures.recordHook("combatTurnChange"), fight.combatants.getName("b")?.id];
    await fight.updateEmbeddedDocuments("Combatant", [{ _id, initiative: 30 }], quietly());
    // Foundry may call the hook a moment after it has answered.
    await fight.combatants.getName("a")?.update({ name: "c" }, quietly());
    same("turnEvents", [order(fight), changes.filter(([each]) => each === fight).length], ["bc", 0]);
  },

  async hooks(fixtures) {
    const wereCalledFor = fixtures.expectHooks([
      "createCombatant",
      "updateCombatant",
      "deleteCombatant",
      "updateCombat",
    ]);
    const fight = await fightOf(fixtures, { a: null });
    const [combatant] = fight.combatants;
    await combatant.update({ initiative: 5.25, defeated: true });
    same("combatant", [combatant.initiative, combatant.isDefeated], [5.25, true]);
    await combatant.delete();
    await fight.update({ round: 1 });
    wereCalledFor(fight);
  },

  async time(fixtures) {
    const [fight, before] = [await fightOf(fixtures, { a: 1 }), game.time.worldTime];
    const rewind = () => game.time.worldTime === before + 1 && game.time.advance(-1);
    fixtures.afterwards(rewind);
    await fight.update({ round: 1 }, /** @type {{}} */ ({ worldTime: { delta: 1 } }));
    await until("game.time.worldTime", () => game.time.worldTime === before + 1);
    await rewind();
    await until("game.time.advance", () => game.time.worldTime === before);
  },

  async rolling(fixtures) {
    const fight = await fightOf(fixtures, { a: null, b: 10 });
    const calls = fixtures.intercept(fight, "rollInitiative");
    await fight.rollAll();
    await fight.rollNPC();
    const unrolled = [fight.combatants.getName("a")?.id];
    same(
      "combat.rollInitiative",
      calls.map(([ids]) => ids),
      [unrolled, unrolled],
    );
  },

  async markup(fixtures) {
    const { element } = await shownFight(fixtures);
    for (const place of [
      ".combat-tracker-header",
      "li[data-combatant-id] .token-name",
      "li[data-combatant-id] input.initiative-input",
    ]) {
      same(place, element.querySelector(place) !== null, true);
    }
  },

  async buttons(fixtures) {
    const { fight, element } = await shownFight(fixtures);
    const calls = fixtures.intercept(fight, "startCombat");
    const button = await until("startCombat", () => element.querySelector("[data-action=startCombat]"));
    /** @type {HTMLElement} */ (button).click();
    await until("combat.startCombat", () => calls.length);
  },
};
