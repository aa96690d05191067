"""Play a short evening, and keep its world and journal as what later releases must open.

Run it just before a release. A released version's folder is never written again.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from ep_bridge import shipped
from ep_bridge.cli.commands.demo import sample_world
from ep_bridge.journal.journal import JOURNAL_FILE
from support.bridge.process import BridgeProcess
from support.bridge.relay import act, attack, bar, damage, on, skill_test
from support.browser.chromium import launch
from support.browser.clicks import request
from support.browser.game import Game, Screen
from support.browser.table import running_table
from support.browser.world import HIT, firefight, ident
from support.releases import RELEASES, SYSTEMS, store

ONE_OF_EACH = """async ({ Actor: actors, Item: items }) => {
  for (const name of Object.keys(actors))
    await Actor.create({ name: `A ${name}`, type: `epbridge.${name}` });
  const blank = Object.keys(items).map((name) => ({
    name: `A ${name}`, type: `epbridge.${name}`, system: name === "weapon" ? { dv: "" } : {},
  }));
  await game.actors.getName("Fixer").createEmbeddedDocuments("Item", blank);
}"""
LAST_CARD = "JSON.parse(game.messages.contents.at(-1).getFlag('epbridge', 'card'))"
FIGHT = """async () => {
  const tokens = canvas.scene.tokens.filter(({ name }) => ["Vesper", "Guard 6"].includes(name));
  await TokenDocument.createCombatants(tokens);
  await game.combats.contents[0].startCombat();
}"""


def world() -> dict[str, Any]:
    """The world to play in, with characters of both games."""
    both = firefight()
    moonlight = sample_world("moonlight", "en")
    ego = next(each for each in moonlight["actors"] if each["type"] == "epbridge.moonlight")
    both["actors"].append(ego | {"_id": ident("Luna"), "name": "Luna", "ownership": {"default": 0}})
    return both


def play(game: Game, gm: Screen, player: Screen) -> None:
    def do(screen: Screen, intent: dict[str, Any]) -> dict[str, Any]:
        assert (refusal := request(screen, intent)) is None, (intent, refusal)
        return gm.page.evaluate(LAST_CARD)

    def uuid(name: str) -> str:
        return gm.on_actor(name, "(actor) => (actor.token ?? actor).uuid")

    vesper, luna, pistol = uuid("Vesper"), uuid("Luna"), ident("medium-pistol")
    game.bridge.script(HIT | {"actor0.roll": [72]})
    rolled = do(player, act(skill_test("perception"), vesper))
    offer = rolled["report"]["parts"][0]["offers"][0]
    do(player, on(rolled, "answer", slot=offer["slot"], choice=offer["choice"]))
    do(player, act(attack(pistol), vesper, targets=[uuid("Guard 1")]))
    do(player, act({"type": "ep.reload", "weapon": pistol}, vesper))
    do(player, act(bar(-3), vesper))
    hit = do(gm, act(damage("2d10"), uuid("Guard 2"), uuid("Moth")))
    do(gm, on(hit, "amend", action=damage("2d10+22")))
    do(gm, act(damage(7, "stress"), uuid("Tallow"), hold=True))
    do(gm, on(do(gm, act(damage(4), uuid("Guard 3"), mode="secret")), "undo"))
    point = {"map": f"Scene.{ident('dock')}", "x": 19, "y": 11}
    do(gm, act(attack(ident("frag-standard-grenade")[:16]), uuid("Kestrel"), point=point))
    do(gm, act({"type": "ml.inflict", "condition": "morph-wounded"}, luna))
    pool = {"type": "ml.test", "draw": {"skill": "perception"}}
    do(gm, act(pool, luna, targets=[uuid("A challenge")]))
    gm.page.evaluate(FIGHT)


def main() -> None:
    folder = RELEASES / shipped.version()
    types = json.loads((shipped.MODULE / "module.json").read_bytes())["documentTypes"]
    packages = {"system": shipped.HOST_SYSTEM, "modules": [shipped.MODULE, shipped.DEMO]}
    with (
        TemporaryDirectory() as scratch,
        BridgeProcess(Path(scratch) / "bridge") as bridge,
        sync_playwright() as playwright,
        launch(playwright.chromium) as browser,
        running_table(world(), generation=13, **packages) as table,
    ):
        game = Game(browser, table, bridge)
        gm, player = game.gm(), game.join("Vesper")
        gm.page.evaluate(ONE_OF_EACH, types)
        before = gm.page.evaluate(SYSTEMS)
        play(game, gm, player)
        assert game.errors() == [], game.errors()
        bridge.stop()
        store(folder, "before.json", before)
        store(folder, "world.json", table.world())
        store(folder, "journal.sqlite3", (bridge.data_dir / JOURNAL_FILE).read_bytes())
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
