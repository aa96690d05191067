"""What an earlier release stored opens, and what a later one stored is left alone."""

import json
from shutil import copytree

import pytest
from playwright.sync_api import expect

from ep_bridge import shipped
from faults.oracle import sheet
from support.bridge.relay import act, damage
from support.browser.clicks import request
from support.browser.world import ident, named, user_id
from support.releases import RELEASES, SYSTEMS, stored

OPEN_EVERY_SHEET = """async () => {
  const opened = [];
  for (const document of game.actors.contents.flatMap((actor) => [actor, ...actor.items])) {
    const sheet = await document.sheet.render({ force: true });
    if (sheet.element.querySelector("input, button")) opened.push(document.id);
    await sheet.close({ animate: false });
  }
  return opened;
}"""


@pytest.fixture
def generation():
    return 14


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_a_released_world_opens_with_every_sheet_card_and_undo(start, bridge, release):
    bridge.stop()
    (bridge.data_dir / "journal.sqlite3").write_bytes(stored(release, "journal.sqlite3"))
    bridge.start()
    world = stored(release, "world.json")
    world["settings"]["epbridge.bridge"] = ""
    # Generation 13 stored its areas as templates, which Foundry itself converts.
    for scene in world["scenes"]:
        scene["templates"] = []
    gm = start(world).gm()

    documents = [each["_id"] for actor in world["actors"] for each in (actor, *actor["items"])]
    assert gm.page.evaluate(OPEN_EVERY_SHEET) == documents
    expect(gm.cards).to_have_count(len(world["messages"]))
    expect(gm.open_tab("combat").locator(".ep-tracker-head")).to_contain_text("Turn 1")
    gm.open_tab("chat")
    standing = gm.cards.locator("footer [data-press=undo]")
    for left in reversed(range(standing.count())):
        standing.last.click()
        expect(standing).to_have_count(left)

    now = gm.page.evaluate(SYSTEMS)
    for uuid, system in stored(release, "before.json").items():
        values = sheet(now[uuid])
        kept = {path: value for path, value in sheet(system).items() if path != ("version",)}
        assert {path: values.get(path) for path in kept} == kept
        counters = ("damage", "wounds", "spent", "stage", "kind")
        assert not any(values[path] for path in values.keys() - kept.keys() if path[-1] in counters)


def test_data_from_a_newer_release_is_left_untouched_and_said_so(start, world):
    named(world["actors"], "Moth")["system"] |= {"version": 99, "novelty": [1]}
    named(world["actors"], "Tallow")["items"][0]["system"] = {"version": 99}
    card = json.dumps({"version": 99, "id": ident("card")})
    message = {"_id": ident("card"), "author": user_id("GM"), "content": "?"}
    world["messages"] = [message | {"flags": {"epbridge": {"card": card}}}]
    game = start()
    before = game.table.world()
    gm = game.join("GM", client_settings=game.pairing, lang="fr")

    expect(gm.notices).to_contain_text("laissées intactes jusqu’à sa mise à jour : Moth, Tallow")
    expect(gm.messages).to_contain_text("Cette carte vient d’un EP Bridge plus récent")
    for name in ("Moth", "Tallow"):
        assert request(gm, act(damage(3), f"Actor.{ident(name)}")) == "refusal.newer_data"
    gm.edit("Moth", {"system.stress": 4})
    assert request(gm, act(damage(3), f"Actor.{ident('Vesper')}")) is None
    gm.shoot("newer-data-fr")

    after = game.table.world()
    for name in ("Moth", "Tallow"):
        assert named(after["actors"], name) == named(before["actors"], name)
    assert after["messages"][0] == before["messages"][0]


NEXT_RELEASE = """export const UPGRADES = {
  "epbridge.armor": [(data) => {
    if ("plates" in data) data.kinetic = data.plates;
    delete data.plates;
  }],
  card: [(card) => (card.steps = ["a"]), (card) => card.steps.push("b")],
};"""
UPGRADE_CARDS = """async (cards) => {
  const { cardOf } = await import("/modules/epbridge/module/documents/card-data.mjs");
  return cards.map((card) => cardOf({ getFlag: () => JSON.stringify(card) }) ?? null);
}"""


def test_a_release_with_upgrade_steps_runs_them_and_stores_the_result(start, world, tmp_path):
    module = copytree(shipped.MODULE, tmp_path / "epbridge")
    versions = module / "module/documents/versions.mjs"
    source = versions.read_text("utf-8")
    versions.write_text(source.replace("export const UPGRADES = {};", NEXT_RELEASE), "utf-8")
    named(world["actors"], "Guard")["items"][1]["system"] = {"version": 1, "plates": 9}
    game = start(modules=[module, shipped.DEMO])
    gm = game.gm()

    gm.deal(12, "Guard 1", kind="Kinetic")

    gm.expect_state("Guard 1", damage=3)
    armor = named(game.table.world()["actors"], "Guard")["items"][1]["system"]
    assert (armor["version"], armor["kinetic"]) == (2, 9)
    cards = [{"version": 1}, {"version": 2, "steps": []}, {"version": 3}, {"version": 4}, None]
    assert gm.page.evaluate(UPGRADE_CARDS, cards) == [
        {"version": 3, "steps": ["a", "b"]},
        {"version": 3, "steps": ["b"]},
        {"version": 3},
        None,
        None,
    ]
