"""The SQLite journal: every outcome, committed before anyone hears of it.

Outcomes form a tree, since a restored backup goes on from an earlier one. Each lies on a branch
at a depth, so telling whether it is in a world's past takes one step a fork, not one an outcome.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from ep_protocol.outcomes import Patch

from . import ancestry
from .entry import Entry, Receipt, encode_entry, read_back
from .ledger import Move
from .storage import Damaged, connect, reading

JOURNAL_FILE = "journal.sqlite3"

# One script a version. A release appends to this list and never edits it.
_MIGRATIONS = [
    """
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
    CREATE INDEX moves_by_outcome ON moves (outcome);
    CREATE INDEX moves_by_card ON moves (card) WHERE result = 'applied';
    CREATE INDEX moves_by_actor ON moves (actor) WHERE result = 'applied';
    """
]


class Timeline(Struct, frozen=True):
    """A world's past: its last completed outcome and all that outcome's ancestors."""

    connection: sqlite3.Connection
    reach: dict[str, int]

    def _past(self, query: str, *keys: str) -> Iterator[bytes]:
        rows = self.connection.execute(query, keys).fetchall()
        return (blob for branch, depth, blob in rows if depth <= self.reach.get(branch, -1))

    def _latest(self, column: str, key: str) -> Entry | None:
        query = f"SELECT branch, depth, entry FROM outcomes WHERE {column} = ? ORDER BY rowid DESC"
        return next((read_back(Entry, blob) for blob in self._past(query, key)), None)

    def _applied(self, condition: str, *keys: str) -> list[Move]:
        query = f"""SELECT branch, depth, move FROM moves JOIN outcomes ON outcome = id
            WHERE {condition} AND result = 'applied' ORDER BY moves.rowid"""
        return [read_back(Move, blob) for blob in self._past(query, *keys)]

    def answer_to(self, intent: str) -> Entry | None:
        return self._latest("intent", intent)

    def latest_of(self, card: str) -> Entry | None:
        return self._latest("card", card)

    def is_followed(self, card: str) -> bool:
        """Whether the action that a card offered has been taken, and not undone."""
        latest = self._latest("follows", card)
        return latest is not None and not latest.case.undone

    def moves_by(self, card: str) -> list[Move]:
        return self._applied("moves.card = ?", card)

    def moves_on(self, actor: str, since: str | None) -> list[Move]:
        """From the first move of the card `since`, or else from the start."""
        if since is None:
            return self._applied("actor = ?", actor)
        first = "SELECT min(rowid) FROM moves WHERE card = ? AND result = 'applied'"
        return self._applied(f"actor = ? AND moves.rowid >= ({first})", actor, since)


class Journal:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def timeline(self, head: str | None) -> Timeline:
        return Timeline(self.connection, ancestry.reach(self.connection, head))

    def unfinished(self, world: str, head: str | None) -> tuple[str, Entry] | None:
        """The intent's id and entry. The relay may have moved the head just before it stopped."""
        query = """SELECT intent, entry FROM outcomes
            WHERE world = :world AND NOT finished AND (parent IS :head OR id = :head)"""
        row = self.connection.execute(query, {"world": world, "head": head}).fetchone()
        return (row[0], read_back(Entry, row[1])) if row else None

    def _pending(self, world: str, outcome: str) -> bytes | None:
        query = "SELECT entry FROM outcomes WHERE id = ? AND world = ? AND NOT finished"
        row = self.connection.execute(query, (outcome, world)).fetchone()
        return row[0] if row else None

    def pending(self, world: str, outcome: str) -> Entry | None:
        blob = self._pending(world, outcome)
        return None if blob is None else read_back(Entry, blob)

    def pending_patches(self, world: str, outcome: str) -> tuple[Patch, ...] | None:
        blob = self._pending(world, outcome)
        return None if blob is None else read_back(Receipt, blob).outcome.patches

    def record(self, world: str, intent: str, entry: Entry, made: Iterable[Move]) -> None:
        outcome = entry.outcome
        query = """SELECT branch, depth + 1 FROM outcomes AS parent WHERE id = ? AND NOT EXISTS
            (SELECT 1 FROM outcomes WHERE branch = parent.branch AND depth = parent.depth + 1)"""
        with self.connection as database:
            place = database.execute(query, (outcome.parent,)).fetchone() or (outcome.id, 0)
            now, blob = datetime.now(UTC).isoformat(), encode_entry(entry)
            card = (entry.case.card, entry.case.follows)
            database.execute(
                "INSERT INTO outcomes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?)",
                (outcome.id, world, outcome.parent, *place, intent, *card, now, blob),
            )
            self._insert(outcome.id, made)

    def replan(self, entry: Entry, actors: Iterable[str], made: Iterable[Move]) -> None:
        outcome = entry.outcome.id
        with self.connection as database:
            blob = encode_entry(entry)
            database.execute("UPDATE outcomes SET entry = ? WHERE id = ?", (blob, outcome))
            replaced = [(outcome, actor) for actor in actors]
            database.executemany("DELETE FROM moves WHERE outcome = ? AND actor = ?", replaced)
            self._insert(outcome, made)

    def finish(self, outcome: str, results: Iterable[tuple[str, str]]) -> None:
        with self.connection as database:
            database.execute("UPDATE outcomes SET finished = 1 WHERE id = ?", (outcome,))
            database.executemany(
                "UPDATE moves SET result = ? WHERE outcome = ? AND +actor = ?",
                [(result, outcome, actor) for actor, result in results],
            )

    def check(self) -> int:
        """Look for damage throughout, which opening it does not. Returns the count of outcomes."""
        (verdict,) = self.connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(verdict)
        return int(self.connection.execute("SELECT count(*) FROM outcomes").fetchone()[0])

    def _insert(self, outcome: str, made: Iterable[Move]) -> None:
        rows = [(outcome, move.card, move.uuid, msgspec.json.encode(move)) for move in made]
        self.connection.executemany("INSERT INTO moves VALUES (?, ?, ?, NULL, ?)", rows)


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """Open or create the journal. One that cannot be used is reported and left as it is."""
    with closing(connect(path, _MIGRATIONS)) as connection:
        yield Journal(connection)


@contextmanager
def read_journal(path: Path) -> Iterator[Journal]:
    """Open it read-only, which a running bridge does not mind."""
    with reading(path, len(_MIGRATIONS)) as connection:
        yield Journal(connection)
