"""What the journal holds of one world's past: its cards, and the history of each value."""

import sqlite3
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import msgspec
from msgspec import Struct

from ep_rules.action import Action

from .case import Case
from .entry import Entry, read_back, read_entry
from .storage import Damaged
from .undo.changes import Value
from .undo.ledger import Ledger
from .undo.value_history import Node, ValueHistory


class Timeline(Struct, frozen=True):
    """A world's last completed outcome and all that outcome's ancestors."""

    connection: sqlite3.Connection
    reach: dict[str, int]

    def answer_to(self, intent: str) -> Entry | None:
        query = "entry FROM outcomes WHERE intent = ? ORDER BY rowid DESC"
        return next((read_entry(blob) for (blob,) in self._past(query, intent)), None)

    def case_of(self, card: str) -> Case | None:
        """The card's latest revision."""
        query = """entry FROM outcomes WHERE rowid IN (
            SELECT rowid FROM outcomes WHERE card = ? UNION
            SELECT outcomes.rowid FROM also_revised JOIN outcomes ON id = outcome
                WHERE also_revised.card = ?) ORDER BY rowid DESC"""
        entries = (read_entry(blob) for (blob,) in self._past(query, card, card))
        return next((entry.case_of(card) for entry in entries), None)

    def follower_of(self, card: str, offered: Action) -> Case | None:
        """The card that took this one's offer of that kind of action, unless it has been undone."""
        query = "card FROM outcomes WHERE follows = ? ORDER BY rowid DESC"
        followers = dict.fromkeys(follower for (follower,) in self._past(query, card))
        standing = (case for case in map(self.case_of, followers) if case and not case.undone)
        return next((case for case in standing if type(case.action) is type(offered)), None)

    def first_moment_of(self, card: str) -> int | None:
        query = "rowid FROM outcomes WHERE card = ? ORDER BY rowid"
        return next((moment for (moment,) in self._past(query, card)), None)

    def nodes_by(self, card: str) -> list[tuple[Value, int]]:
        """The nodes that the card's clicks have written, among which are all that hold it."""
        query = """actor, path, whole, number FROM outcomes CROSS JOIN nodes
            ON moment = outcomes.rowid WHERE card = ? ORDER BY moment"""
        rows = dict.fromkeys(self._past(query, card))
        return [(Value(a, tuple(path.split(".")), bool(w)), n) for a, path, w, n in rows]

    def history_of(self, value: Value) -> ValueHistory:
        length = self._latest("number", value, "ORDER BY number DESC, moment DESC")
        return ValueHistory(length or 0, cache(partial(self._node, value)))

    def _node(self, value: Value, number: int) -> Node:
        """A node that is revised is written again, so that other timelines keep theirs."""
        blob = self._latest("node", value, "AND number = ? ORDER BY moment DESC", number)
        if blob is None:
            raise Damaged("a value's history has a gap")
        return read_back(Node, blob)

    def _latest(self, column: str, value: Value, order: str, *keys: int) -> Any:
        """Branch by branch, latest first, so that other worlds' rows are never read."""
        query = f"""SELECT {column} FROM nodes CROSS JOIN outcomes ON outcomes.rowid = moment
            WHERE actor = ? AND path = ? AND whole = ? AND nodes.branch = ? AND depth <= ?
            {order} LIMIT 1"""
        for stretch in self.reach.items():
            if row := self.connection.execute(query, (*_key(value), *stretch, *keys)).fetchone():
                return row[0]
        return None

    def _past(self, query: str, *keys: object) -> Iterator[tuple[Any, ...]]:
        """The rows of `SELECT query` whose outcome is on this timeline."""
        for branch, depth, *row in self.connection.execute(
            f"SELECT outcomes.branch, depth, {query}", keys
        ):
            if depth <= self.reach.get(branch, -1):
                yield tuple(row)


def store_nodes(connection: sqlite3.Connection, ledger: Ledger) -> None:
    rows = [
        (*_key(value), number, msgspec.json.encode(node), ledger.moment)
        for value, number, node in ledger.nodes()
    ]
    query = "INSERT INTO nodes SELECT ?, ?, ?, branch, ?, rowid, ? FROM outcomes WHERE rowid = ?"
    connection.executemany(query, rows)


def _key(value: Value) -> tuple[str, str, bool]:
    return value.actor, ".".join(value.path), value.whole
