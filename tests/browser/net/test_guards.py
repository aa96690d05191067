"""What a player's console cannot do, and what the GM sees when the bridge cannot record."""

import resource

import pytest
from playwright.sync_api import expect

from support.bridge.relay import act, bar, skill_test
from support.browser.clicks import request
from support.browser.trips import server_trips
from support.browser.world import HIT, firefight, ident, user_id

VESPER = f"Actor.{ident('Vesper')}"
# Each message is sent raw, and the answers come back in the order that they were given.
FLOOD = """(messages) => new Promise((resolve) => {
  const told = [];
  game.socket.on("module.epbridge", ({ kind, user, refusal }) => {
    if (kind === "answered" && user === game.user.id) told.push(refusal?.key ?? "done");
    if (told.length === messages.length) resolve([...told]);
  });
  const issued = game.time.serverTime;
  for (const message of messages)
    game.socket.emit("module.epbridge", { kind: "intent", issued, ...message });
})"""
UNREADABLE = """async (intent) => {
  const { request } = await import("/modules/epbridge/module/net/requests.mjs");
  intent.action.basis.skill = "\\ud800";
  return request(intent, "x").catch((refusal) => refusal.phrase.key);
}"""
FIGHT = """async () => {
  await TokenDocument.createCombatants([canvas.scene.tokens.getName("Vesper")]);
  await game.combats.contents[0].startCombat();
  return game.combats.contents[0].id;
}"""


@pytest.fixture
def generation():
    return 14


@pytest.fixture
def world():
    return firefight()


def actor_writes(write):
    return write["type"] == "Actor" and "flags" in write["data"][0]


def test_a_player_cannot_stall_flood_or_speak_for_others(game):
    gm, rogue, other = game.gm(), game.join("Vesper"), game.join("Moth")
    look = act(skill_test("perception"), VESPER)
    assert rogue.page.evaluate(UNREADABLE, look) == "refusal.malformed"

    # The same id from two users is two clicks.
    own = act(bar(-1), f"Actor.{ident('Moth')}")
    assert rogue.page.evaluate(FLOOD, [{"id": "same", "intent": look}]) == ["done"]
    assert other.page.evaluate(FLOOD, [{"id": "same", "intent": own}]) == ["done"]

    game.table.hold(actor_writes)
    other.type_in_bar("Moth", "-2")
    game.table.wait_held()
    forged = {"kind": "beacon", "tab": "x", "up": True, "user": user_id("GM")}
    rogue.page.evaluate("(message) => void game.socket.emit('module.epbridge', message)", forged)
    flood = [{"id": f"n{n}", "intent": "rubbish"} for n in range(53)]
    rogue.page.evaluate(f"(messages) => void (window.flood = ({FLOOD})(messages))", flood)
    rogue.catch_up()
    expect(other.light).to_contain_text("Waiting for the GM")
    game.table.release()
    told = rogue.page.evaluate("window.flood")
    assert told == ["refusal.too_many_requests"] * 3 + ["refusal.malformed"] * 50
    # It was told no, so it stays refused.
    assert rogue.page.evaluate(FLOOD, [{"id": "n52", "intent": look}]) == told[:1]
    gm.expect_state("Moth", damage=3)
    expect(gm.cards).to_have_count(3)

    fight = gm.page.evaluate(FIGHT)
    for changed, refusal in [
        ({"again": True}, "already_rolled"),
        ({"turn": 2}, "tracker_moved"),
        ({"combat": "another"}, "fight_over"),
    ]:
        roll = {"type": "ep.initiative", "combat": fight, "turn": 1} | changed
        assert request(rogue, act(roll, VESPER)) == f"refusal.{refusal}"
    assert [name for name, _ in game.bridge.rolled()].count("actor0.initiative") == 1

    world = str(game.table.world())
    assert game.bridge.code not in world and game.bridge.code.replace("-", "") not in world


def test_a_hand_edit_that_crosses_the_relays_write_is_kept(game):
    gm, player = game.gm(), game.join("Vesper")
    game.table.hold(actor_writes)
    player.type_in_bar("Vesper", "-7")
    game.table.wait_held()

    player.edit("Vesper", {f"system.bodies.{ident('morph')}.damage": 20, "system.stress": 2})
    game.table.release()

    expect(player.cards).to_have_count(1)
    for screen in (gm, player):
        screen.expect_state("Vesper", damage=20, wounds=1, stress=2, bar=10)


def test_a_full_disk_and_a_damaged_journal_are_named_on_screen(game, bridge):
    gm, player = game.gm(), game.join("Vesper", lang="fr")
    journal = bridge.data_dir / "journal.sqlite3"
    gm.deal(1, "Guard 1")
    room = journal.with_name(f"{journal.name}-wal").stat().st_size
    _, most = resource.prlimit(bridge.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))

    player.type_in_bar("Vesper", "-7")

    expect(player.notices).to_contain_text("n’a pas pu écrire son journal")
    expect(gm.light).to_contain_text("The bridge cannot record")
    gm.expect_light("red")
    gm.shoot("cannot-record")
    resource.prlimit(bridge.pid, resource.RLIMIT_FSIZE, (most, most))
    player.type_in_bar("Vesper", "-2")
    gm.expect_state("Vesper", damage=2)
    gm.expect_light("green")
    bridge.stop()
    assert "has free space" in bridge.stderr()

    journal.write_bytes(b"rubbish" * 999)
    with pytest.raises(RuntimeError, match="journal_damaged"):
        bridge.start()
    expect(gm.light).to_contain_text("The bridge’s journal is damaged")
    gm.note_attempts()
    # By the second, the first has failed.
    gm.page.wait_for_function("attempts.length > 1")
    expect(gm.light).to_contain_text("no character is lost")
    journal.rename(journal.with_name("aside"))
    bridge.start()
    gm.deal(1, "Guard 1")
    gm.expect_state("Guard 1", damage=2)


@pytest.mark.long
def test_a_shot_and_a_blast_reach_every_screen_in_three_trips(game, bridge):
    gm, (player, sheet), other = game.gm(), game.player("Kestrel"), game.join("Moth")
    bridge.script(HIT)
    player.target("Guard 1")

    def throw():
        sheet.get_by_role("button", name="Frag (standard grenade)", exact=True).click()
        expect(player.page.locator("#epbridge-point-picker")).to_be_visible()
        player.click_map(950, 250)

    assert server_trips([player, gm, other], lambda: player.fire(sheet)) == 3
    player.target()
    game.settle()
    assert server_trips([player, gm, other], throw) == 3
    expect(other.area()).not_to_have_count(0)
