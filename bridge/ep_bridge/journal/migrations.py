"""The journal's tables, and the steps that bring an older file up to date."""

import json
from contextlib import suppress
from sqlite3 import Connection

from msgspec.structs import replace

from ep_bridge.stored_json import Damaged
from ep_bridge.undo.card_changes import CardChanges

from . import ancestry
from .database import Migration
from .entry import encode_entry, read_entry
from .timeline import Timeline, store_nodes
from .version_1 import add_to_histories, with_intended_effects


def _create(database: Connection) -> None:
    script = """
    CREATE TABLE outcomes (
        id TEXT PRIMARY KEY, world TEXT NOT NULL, parent TEXT,
        branch TEXT NOT NULL, depth INTEGER NOT NULL,
        intent TEXT NOT NULL, card TEXT NOT NULL, follows TEXT, recorded_at TEXT NOT NULL,
        finished INTEGER NOT NULL DEFAULT 0, entry BLOB NOT NULL,
        UNIQUE (branch, depth)
    );
    CREATE INDEX outcomes_by_intent ON outcomes (intent);
    CREATE INDEX outcomes_by_card ON outcomes (card);
    CREATE INDEX outcomes_by_offer ON outcomes (follows) WHERE follows IS NOT NULL;
    CREATE INDEX outcomes_unfinished ON outcomes (world) WHERE NOT finished;
    CREATE TABLE moves (
        outcome TEXT NOT NULL REFERENCES outcomes (id),
        card TEXT NOT NULL, actor TEXT NOT NULL, result TEXT, move BLOB NOT NULL
    );
    CREATE INDEX moves_by_outcome ON moves (outcome)
    """
    _run(database, script)


def _keep_value_histories(database: Connection) -> None:
    """Version 2: replaces the table of each click's differences with a history of each value.

    A `moment` is an outcome's rowid, which never changes because outcomes are never deleted. A row
    of `nodes` has an `alias` if its click knew the actor by another UUID than the one that the
    history is stored under. A row of `blocks` has what one click wrote of one value's `StepTree`.
    """
    script = """
    CREATE TABLE nodes (
        actor TEXT, path TEXT, whole INTEGER, branch TEXT,
        number INTEGER, moment INTEGER, alias TEXT, node BLOB NOT NULL,
        PRIMARY KEY (actor, path, whole, branch, number, moment)
    );
    CREATE INDEX nodes_by_moment ON nodes (moment);
    CREATE TABLE blocks (
        moment INTEGER, actor TEXT, path TEXT, whole INTEGER, json BLOB NOT NULL,
        PRIMARY KEY (moment, actor, path, whole)
    );
    CREATE TABLE also_revised (outcome TEXT NOT NULL REFERENCES outcomes (id), card TEXT NOT NULL);
    CREATE INDEX also_revised_by_card ON also_revised (card)
    """
    _run(database, script)
    for (moment,) in database.execute("SELECT rowid FROM outcomes ORDER BY rowid").fetchall():
        # Skip a damaged entry, to keep the rest of the journal. Its changes count as hand edits.
        with suppress(Damaged, ValueError):
            _migrate_outcome(database, moment)
    database.execute("DROP TABLE moves")


def _migrate_outcome(database: Connection, moment: int) -> None:
    """Enters the changes of one version 1 outcome in the histories of their values."""
    query = "SELECT id, parent, entry FROM outcomes WHERE rowid = ?"
    outcome, parent, blob = database.execute(query, (moment,)).fetchone()
    query = "SELECT actor, result, move FROM moves WHERE outcome = ? ORDER BY rowid"
    rows = database.execute(query, (outcome,)).fetchall()
    missed = {actor for actor, result, _ in rows if result not in (None, "applied")}
    entry = read_entry(blob)
    entry = replace(entry, card=with_intended_effects(entry.card))
    card_changes = CardChanges(
        Timeline(database, ancestry.branch_depths(database, parent)), moment, entry.intent
    )
    add_to_histories(
        card_changes, entry, [json.loads(row[2]) for row in rows], {*missed, *entry.outcome.gone}
    )
    database.execute("UPDATE outcomes SET entry = ? WHERE id = ?", (encode_entry(entry), outcome))
    store_nodes(database, card_changes)


def _run(database: Connection, script: str) -> None:
    # `executescript` would commit, and an upgrade must be made wholly or not at all.
    for statement in script.split(";"):
        database.execute(statement)


# One step for each version of the tables. A change to the tables appends a step.
MIGRATIONS: list[Migration] = [_create, _keep_value_histories]
