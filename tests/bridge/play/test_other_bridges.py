"""A world keeps its past when it is played on other bridges, duplicated or restored."""

import json
from contextlib import ExitStack

import pytest

from support.bridge.command import epbridge
from support.bridge.relay import Host, Relay, act, damage, on
from support.rules.characters import character


class World(Relay):
    def __init__(self, host, name="w"):
        super().__init__(None, guard=character())
        self.name = name
        self.move_to(host)

    def move_to(self, host):
        """Moves the world to that bridge, restarting it to free the last connection's lease."""
        host.restart()
        self.host, self.exchange = host, host.line(self.name)

    def hit(self, amount=1):
        return self.play(act(damage(amount), "guard"))

    def history(self):
        """The history that Foundry exports, checked against that of the command line."""
        exported = self.ask("export", head=self.head, format="json", language="en")["text"]
        logged = epbridge(
            "log", "--data-dir", self.host.path.parent, "--world", self.name, "--json"
        )
        assert json.loads(exported) == logged.json
        return ids(*logged.json["cards"])


def ids(*cards):
    return [card["id"] for card in cards]


@pytest.fixture
def another(tmp_path_factory):
    """Starts a bridge with a journal of its own."""
    with ExitStack() as hosts:
        yield lambda: hosts.enter_context(Host(tmp_path_factory.mktemp("b") / "journal.sqlite3"))


def test_each_bridge_keeps_its_own_cards_however_often_the_world_moves(host, another):
    world, played = World(host), {host: [], another(): []}

    for _ in range(8):
        for bridge, cards in played.items():
            world.move_to(bridge)
            cards += [world.hit(), world.hit()]

            assert world.history() == ids(*cards)
    assert all(len(card["id"]) == 16 for cards in played.values() for card in cards)


def test_play_on_five_other_bridges_counts_as_a_hand_edit(host, another):
    world = World(host)
    first, second = world.hit(4), world.hit(2)
    for _ in range(5):
        world.move_to(another())
        elsewhere = world.hit(1)
    world.move_to(host)

    world.play(on(first, "undo"))

    assert world.hurt("guard") == (7, 0)
    assert world.history() == ids(first, second)
    assert world.refusal(on(elsewhere, "undo")) == "unknown_card"


def test_an_evening_on_a_copy_of_the_journal_leaves_the_original_its_past(host, another):
    world, laptop = World(host), another()
    first = world.hit(4)
    host.bridge.journal.connection.backup(laptop.bridge.journal.connection)
    world.move_to(laptop)
    world.hit(1)
    world.hit(1)
    world.move_to(host)

    world.play(on(first, "undo"))

    assert (world.history(), world.hurt("guard")) == (ids(first), (2, 0))


def test_a_backup_played_elsewhere_gets_nothing_of_the_timeline_that_it_left(host, another):
    world = World(host)
    kept = world.hit(1)
    backup = world.backup()
    left = world.hit(2)
    world.submit(act(damage(4), "guard"))
    world.restore(backup)
    laptop = another()
    world.move_to(laptop)
    world.hit(3)
    world.move_to(host)

    assert world.ask("resume", head=world.head)["type"] == "done"
    assert world.refusal(on(left, "undo")) == "unknown_card"
    last = world.hit(1)
    assert (world.history(), world.hurt("guard")) == (ids(kept, last), (5, 0))

    world.restore(backup)
    world.move_to(laptop)
    afresh = world.hit(1)
    assert world.history() == ids(afresh)


def test_an_outcome_that_never_reached_the_world_is_not_applied_after_play_elsewhere(host, another):
    world = World(host)
    first = world.hit(1)
    unwritten = world.submit(act(damage(4), "guard"), id="click")["outcome"]
    assert world.ask("resume", head=world.head)["id"] == "click"
    world.move_to(another())
    world.play(act(damage(4), "guard"), id="click")
    world.move_to(host)

    assert world.ask("resume", head=world.head)["type"] == "done"
    assert world.refusal(on(unwritten["card"], "undo")) == "unknown_card"
    world.play(on(first, "undo"))
    assert world.hurt("guard") == (4, 0)


def test_a_duplicate_has_the_past_that_it_shares_and_no_more(host):
    world = World(host)
    shared, backup = world.hit(1), world.backup()
    own = world.hit(2)
    copy = World(host, "copy")
    copy.restore(backup)

    new = copy.hit(3)
    copy.play(on(shared, "undo"))

    assert (copy.history(), copy.hurt("guard")) == (ids(shared, new), (3, 0))
    assert world.history() == ids(shared, own)
    assert "[undone]" not in epbridge("log", "--data-dir", host.path.parent, "--world", "w").out
