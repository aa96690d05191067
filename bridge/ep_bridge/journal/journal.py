"""The SQLite journal: every outcome, committed before anyone hears of it.

Outcomes form a tree, since a restored backup goes on from an earlier one. Each lies on a branch
at a depth, so telling whether it is in a world's past takes one step a fork, not one an outcome.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from ep_bridge.stored_json import Damaged
from ep_bridge.undo.card_changes import CardChanges
from ep_protocol.outcomes import Patch

from . import ancestry
from .database import connect, reading
from .entry import Entry, encode_entry, read_entry, read_outcome
from .migrations import MIGRATIONS
from .timeline import Timeline, store_nodes

JOURNAL_FILE = "journal.sqlite3"


class Journal:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    def timeline(self, head: str | None) -> Timeline:
        return Timeline(self.connection, ancestry.branch_depths(self.connection, head))

    def moment_of(self, outcome: str | None = None) -> int:
        """An outcome's number in the order of recording, or else that of the next one."""
        query = """SELECT coalesce((SELECT rowid FROM outcomes WHERE id = ?),
            (SELECT max(rowid) + 1 FROM outcomes), 1)"""
        return int(self.connection.execute(query, (outcome,)).fetchone()[0])

    def unfinished(self, world: str, head: str | None) -> tuple[str, Entry] | None:
        """The intent's id and entry. The relay may have moved the head just before it stopped."""
        query = """SELECT intent, entry FROM outcomes
            WHERE world = :world AND NOT finished AND (parent IS :head OR id = :head)"""
        row = self.connection.execute(query, {"world": world, "head": head}).fetchone()
        return (row[0], read_entry(row[1])) if row else None

    def _pending(self, world: str, outcome: str) -> bytes | None:
        query = "SELECT entry FROM outcomes WHERE id = ? AND world = ? AND NOT finished"
        row = self.connection.execute(query, (outcome, world)).fetchone()
        return row[0] if row else None

    def pending(self, world: str, outcome: str) -> Entry | None:
        blob = self._pending(world, outcome)
        return None if blob is None else read_entry(blob)

    def pending_patches(self, world: str, outcome: str) -> tuple[Patch, ...] | None:
        blob = self._pending(world, outcome)
        return None if blob is None else read_outcome(blob).patches

    def record(self, world: str, intent: str, entry: Entry, card_changes: CardChanges) -> None:
        outcome = entry.outcome
        query = """SELECT branch, depth + 1 FROM outcomes AS parent WHERE id = ? AND NOT EXISTS
            (SELECT 1 FROM outcomes WHERE branch = parent.branch AND depth = parent.depth + 1)"""
        with self.connection as database:
            place = database.execute(query, (outcome.parent,)).fetchone() or (outcome.id, 0)
            now, blob = datetime.now(UTC).isoformat(), encode_entry(entry)
            card_ids = (entry.card.id, entry.card.follows)
            database.execute(
                "INSERT INTO outcomes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?)",
                (outcome.id, world, outcome.parent, *place, intent, *card_ids, now, blob),
            )
            others = [(outcome.id, other.id) for other in entry.others]
            database.executemany("INSERT INTO also_revised VALUES (?, ?)", others)
            store_nodes(database, card_changes)

    def replan(self, entry: Entry, actors: Iterable[str], card_changes: CardChanges) -> None:
        outcome = entry.outcome.id
        with self.connection as database:
            blob = encode_entry(entry)
            database.execute("UPDATE outcomes SET entry = ? WHERE id = ?", (blob, outcome))
            self._forget(outcome, actors)
            store_nodes(database, card_changes)

    def finish(self, outcome: str, results: Iterable[tuple[str, str]]) -> None:
        with self.connection as database:
            database.execute("UPDATE outcomes SET finished = 1 WHERE id = ?", (outcome,))
            self._forget(outcome, (actor for actor, result in results if result != "applied"))

    def check(self) -> int:
        """Look for damage throughout, which opening it does not. Returns the count of outcomes."""
        (verdict,) = self.connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(verdict)
        return int(self.connection.execute("SELECT count(*) FROM outcomes").fetchone()[0])

    def _forget(self, outcome: str, actors: Iterable[str]) -> None:
        """What was planned for these actors has not been written, so the card still owes it."""
        query = """DELETE FROM nodes WHERE moment = (SELECT rowid FROM outcomes WHERE id = ?)
            AND coalesce(alias, actor) = ?"""
        self.connection.executemany(query, [(outcome, actor) for actor in actors])


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """Open or create the journal. One that cannot be used is reported and left as it is."""
    with closing(connect(path, MIGRATIONS)) as connection:
        yield Journal(connection)


@contextmanager
def read_journal(path: Path) -> Iterator[Journal]:
    """Open it read-only, which a running bridge does not mind."""
    with reading(path, len(MIGRATIONS)) as connection:
        if connection.execute("PRAGMA user_version").fetchone() == (1,):
            # It cannot be upgraded here, and none of its clicks revised a second card.
            connection.execute(
                "CREATE TEMP VIEW also_revised (outcome, card) AS SELECT 0, 0 WHERE 0"
            )
        yield Journal(connection)
