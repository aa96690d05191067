"""Which writes the practice server allows, asked directly so that no client's check comes first."""

import json
from typing import Any

import pytest
from websockets.sync.client import connect

from practice.sample import ALICE, BOB, HELPER, PACKAGES, id_of, sample_world
from support.browser.table import running_table

HERO, GUARD, DOCK, FIGHT, NOTE = map(id_of, ("Hero", "Guard", "Dock", "Fight", "Note"))
GUARD_1 = f"Scene.{DOCK}.Token.{id_of('Guard 1')}"
TOOL = {"name": "Rope", "type": "probe.tool"}

# Each write, and whether Alice may make it. She owns the hero and wrote the note.
WRITES = [
    ("update", "Actor", None, {"_id": HERO, "system": {"motto": "x"}}, True),
    ("update", "Actor", None, {"_id": HERO, "system": {"rank": 9}}, False),
    ("update", "Actor", None, {"_id": HERO, "ownership": {BOB: 3}}, False),
    ("update", "Actor", None, {"_id": GUARD, "name": "x"}, False),
    ("update", "Actor", GUARD_1, {"_id": GUARD, "name": "x"}, False),
    ("create", "Actor", None, {"name": "x", "type": "extra"}, False),
    ("delete", "Actor", None, HERO, False),
    ("create", "Item", f"Actor.{HERO}", TOOL, True),
    ("create", "Item", f"{GUARD_1}.Actor.{GUARD}", TOOL, False),
    ("update", "Token", f"Scene.{DOCK}", {"_id": HERO, "x": 0}, True),
    ("update", "Token", f"Scene.{DOCK}", {"_id": id_of("Orphan"), "x": 0}, False),
    ("delete", "Token", f"Scene.{DOCK}", HERO, False),
    ("update", "Scene", None, {"_id": DOCK, "name": "x"}, False),
    ("create", "ChatMessage", None, {"author": ALICE}, True),
    ("create", "ChatMessage", None, {"author": HELPER}, False),
    ("update", "ChatMessage", None, {"_id": NOTE, "flags": {"probe": {"a": 1}}}, True),
    ("delete", "ChatMessage", None, NOTE, True),
    ("update", "Combatant", f"Combat.{FIGHT}", {"_id": HERO, "initiative": 9}, True),
    ("update", "Combatant", f"Combat.{FIGHT}", {"_id": HERO, "hidden": True}, False),
    ("update", "Combat", None, {"_id": FIGHT, "active": True}, False),
    ("update", "Setting", None, {"_id": "probe.pace", "value": "fast"}, False),
]


def attempt(user: str, action: str, kind: str, parent: str | None, entry: Any) -> bool:
    """Return whether the write was made, having checked that the world agrees."""
    world = sample_world() | {
        "messages": [{"_id": NOTE, "author": ALICE}],
        "combats": [{"_id": FIGHT, "combatants": [{"_id": HERO, "actorId": HERO}]}],
    }
    write = {"action": action, "type": kind, "parent": parent, "data": [entry], "options": {}}
    with running_table(world, latency=0, **PACKAGES) as table:
        before = table.world()
        address = f"{table.url.replace('http', 'ws')}socket?user={user}"
        with connect(address, origin=table.url.rstrip("/"), proxy=None) as socket:
            socket.recv()
            socket.send(json.dumps({"kind": "write", "id": 1, "write": write}))
            written = bool(json.loads(socket.recv())["kind"] == "written")
        assert (table.world() != before) == written
    return written


@pytest.mark.parametrize(("action", "kind", "parent", "entry", "allowed"), WRITES)
def test_players_write_only_what_is_theirs(
    action: str, kind: str, parent: str | None, entry: Any, allowed: bool
) -> None:
    outcomes = [attempt(user, action, kind, parent, entry) for user in (ALICE, BOB, HELPER)]

    assert outcomes == [allowed, False, True]


def test_a_document_that_is_gone_or_already_there_is_refused_to_anyone() -> None:
    assert not attempt(HELPER, "delete", "Actor", None, id_of("Gone"))
    assert not attempt(HELPER, "create", "ChatMessage", None, {"_id": NOTE})
