"""A stored field or type can be renamed by adding an upgrade step, with no other change."""

import json
import sqlite3
from contextlib import closing

import pytest

from ep_bridge.journal import upgrades
from support.bridge.command import epbridge
from support.bridge.relay import Relay, act, damage, on
from support.rules.characters import character

HIT = act(damage(5), "guard")


def rename(entry, *, outcome, action):
    """Renames the field `outcome` and the tag of an action. Each is a pair of old and new."""
    entry[outcome[1]] = entry.pop(outcome[0])
    for stored in (entry["intent"]["action"], entry["case"]["action"]):
        assert stored["type"] == action[0]
        stored["type"] = action[1]


def upgrade_step(entry):
    rename(entry, outcome=("result", "outcome"), action=("ep.hurt", "ep.damage"))


def store_under_old_names(host):
    """Rewrites the journal as if the previous format had used other names than today's."""
    with closing(sqlite3.connect(host.path)) as database, database:
        for rowid, blob in database.execute("SELECT rowid, entry FROM outcomes").fetchall():
            entry = json.loads(blob) | {"format": upgrades.ENTRY_VERSION - 1}
            rename(entry, outcome=("outcome", "result"), action=("ep.damage", "ep.hurt"))
            update = "UPDATE outcomes SET entry = ? WHERE rowid = ?"
            database.execute(update, (json.dumps(entry).encode(), rowid))
    host.restart()


@pytest.fixture
def relay(host, monkeypatch):
    monkeypatch.setattr(upgrades, "_STEPS", [*upgrades._STEPS[:-1], upgrade_step])
    return Relay(host.line(), guard=character())


def test_an_old_card_is_amended_and_undone(host, relay):
    first, second = relay.play(HIT), relay.play(HIT)
    store_under_old_names(host)

    relay.play(on(first, "amend", action=damage(2)))
    relay.play(on(second, "undo"))

    assert relay.hurt("guard") == (2, 0)


def test_a_retry_gets_the_old_outcome(host, relay):
    outcome = relay.submit(HIT, id="retried")["outcome"]
    relay.finish(outcome)
    store_under_old_names(host)

    assert relay.submit(HIT, id="retried")["outcome"] == outcome


def test_an_old_unfinished_outcome_is_resumed_and_acknowledged(host, relay):
    outcome = relay.submit(HIT)["outcome"]
    store_under_old_names(host)

    assert relay.ask("resume", head=None)["outcome"] == outcome
    relay.finish(outcome)
    assert relay.ask("resume", head=relay.head)["type"] == "done"


def test_an_old_unfinished_outcome_is_planned_again(host, relay):
    outcome = relay.submit(HIT)["outcome"]
    store_under_old_names(host)
    relay.actors["guard"]["bodies"] = {"body": {"damage": 3, "wounds": 0}}

    again = relay.ask("replan", outcome=outcome["id"], snapshots={"guard": relay.snapshot("guard")})
    relay.finish(again["outcome"])

    assert relay.hurt("guard") == (8, 0)


def test_an_old_card_is_exported_and_verified_as_before(host, relay):
    def histories():
        exported = relay.ask("export", head=relay.head, format="json", language="en")
        verified = epbridge("log", "--data-dir", host.path.parent, "--verify", "--json")
        return exported["text"], verified.json

    relay.play(HIT)
    before = histories()
    store_under_old_names(host)

    assert histories() == before


def test_without_the_step_an_old_card_cannot_be_read(host, relay, monkeypatch):
    card = relay.play(HIT)
    store_under_old_names(host)
    monkeypatch.setattr(upgrades, "_STEPS", [])

    assert relay.refusal(on(card, "undo")) == "journal_unreadable"
