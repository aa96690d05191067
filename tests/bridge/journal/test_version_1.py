"""Cards in a version 1 journal are undone by replay too.

Release 0.1.0 wrote the fixture. The comments below list the cards that each of its actors played.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.bridge.relay import Host, Relay, damage, on
from support.releases import stored

FIXTURE = Path(__file__).parent / "fixtures/version-1"
WORLD = stored(FIXTURE, "world.json")
DAMAGE = ("bodies", "body", "damage")


@pytest.fixture
def journal(tmp_path):
    path = tmp_path / "journal.sqlite3"
    path.write_bytes(stored(FIXTURE, "journal.sqlite3"))
    return path


def opened(host):
    relay = Relay(host.line())
    relay.restore((WORLD["actors"], WORLD["head"]))
    return relay


@pytest.fixture
def relay(journal):
    with Host(journal) as host:
        yield opened(host)


@pytest.mark.parametrize(
    ("actor", "undone", "path", "value"),
    [
        # Deal 4, heal 4, deal 4.
        ("healed", [0], DAMAGE, 4),
        # Deal 5, heal 4, heal 9, which was recorded as 1.
        ("overhealed", [1], DAMAGE, 0),
        # Deal 4, type 0, deal 5.
        ("edited", [0], DAMAGE, 5),
        # Deal 4, hold 5, heal 4, apply.
        ("held", [0], DAMAGE, 5),
        # Fire 10, reload, fire 10.
        ("reloaded", [1, 0], ("gear", "submachine-gun", "spent"), 10),
        # Spend, refresh, harden.
        ("hardened", [1], ("moxie",), {"value": 2, "max": 2}),
        ("hardened", [2], ("moxie",), {"value": 3, "max": 3}),
        # Deal 4, heal 4, deal 4, undo the first (which left 0), type the right 4, deal 1.
        ("mistaken", [3], DAMAGE, 4),
        ("mistaken", [2], DAMAGE, 1),
        # Inflict, clear, inflict.
        ("afflicted", [0], ("conditions", "ego-damaged", "stage"), 1),
        # Use a trait, then two new scenes, of which the second recorded nothing.
        ("fresh", [1], ("traits", "bold", "uses"), 0),
    ],
)
def test_an_old_card_is_undone_to_the_right_value(relay, actor, undone, path, value):
    for index in undone:
        relay.play(on(WORLD["cards"][actor][index], "undo"))

    found = relay.actors[actor]
    for key in path:
        found = found[key]
    assert found == value


def test_an_entry_that_was_pruned_comes_back(relay):
    """The actor was knocked out, woke an hour later, and took full defence, pruning the entry."""
    assert relay.conditions("woken") == ["full_defense"]

    relay.play(on(WORLD["cards"]["woken"][1], "undo"))

    assert relay.conditions("woken") == ["full_defense", "unconscious"]


@pytest.mark.parametrize("actor", ["waiting", "refused"])
def test_an_old_card_still_applies_its_pending_changes(relay, actor):
    relay.play(on(WORLD["cards"][actor][0], "confirm"))

    assert relay.hurt(actor) == (5, 0)


def test_an_old_card_is_amended_in_its_place(relay):
    relay.play(on(WORLD["cards"]["overhealed"][0], "amend", action=damage(15)))

    assert relay.hurt("overhealed") == (2, 2)


def test_a_damaged_entry_costs_only_its_own_card(journal):
    lost, _, kept = WORLD["cards"]["healed"]
    with closing(sqlite3.connect(journal)) as database, database:
        database.execute("UPDATE outcomes SET entry = '{}' WHERE card = ?", (lost["id"],))

    with Host(journal) as host:
        relay = opened(host)
        assert relay.refusal(on(lost, "undo")) == "journal_unreadable"
        relay.play(on(kept, "undo"))

    assert relay.hurt("healed") == (0, 0)


def test_an_old_card_with_no_pending_change_is_not_applied_again(relay):
    filled = WORLD["cards"]["fresh"][1]
    relay.actors["fresh"]["traits"]["bold"]["uses"] = 2

    relay.play(on(filled, "confirm"))

    assert relay.actors["fresh"]["traits"]["bold"]["uses"] == 2
