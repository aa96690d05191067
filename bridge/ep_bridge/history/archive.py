"""Reads the journal without changing it, so it may be used while the bridge runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from ..entry import Entry, read_back
from ..journal import Journal

# A pause of this length ends an evening.
NIGHT = timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class Filed:
    """A card: when it was first played, and the outcome that gave it its last revision."""

    played: datetime
    outcome: str


class Archive:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._connection = journal, journal.connection

    def heads(self) -> dict[str, str]:
        """Each world's latest outcome, the world played last coming first."""
        query = (
            "SELECT world, id, max(rowid) AS last FROM outcomes GROUP BY world ORDER BY last DESC"
        )
        return {world: head for world, head, _ in self._connection.execute(query)}

    def cards(self, world: str, head: str | None, *, evening: bool) -> Sequence[Filed]:
        """Those in the past of `head`, oldest first. A restored backup has left others behind."""
        query = """SELECT rowid, card, recorded_at, id FROM outcomes
            WHERE branch = ? AND depth <= ? AND +world = ?"""
        reach = self._journal.timeline(head).reach
        stretches = [(branch, depth, world) for branch, depth in reach.items()]
        rows = (row for each in stretches for row in self._connection.execute(query, each))
        cards: dict[str, Filed] = {}
        for _, card, recorded_at, outcome in sorted(rows):
            played = cards[card].played if card in cards else datetime.fromisoformat(recorded_at)
            cards[card] = Filed(played, outcome)
        filed = list(cards.values())
        return _last_evening(filed) if evening else filed

    def entry(self, outcome: str) -> Entry:
        query = "SELECT entry FROM outcomes WHERE id = ?"
        return read_back(Entry, self._connection.execute(query, (outcome,)).fetchone()[0])

    def revisions(self, world: str) -> Iterator[tuple[str, bytes]]:
        """Every outcome of a world, on all its timelines, oldest first and undecoded."""
        query = "SELECT id, entry FROM outcomes WHERE world = ? ORDER BY rowid"
        return self._connection.execute(query, (world,))

    def previous(self, outcome: str, card: str) -> Entry | None:
        """The revision of `card` that `outcome` revised."""
        query = "SELECT parent FROM outcomes WHERE id = ?"
        (parent,) = self._connection.execute(query, (outcome,)).fetchone()
        return self._journal.timeline(parent).latest_of(card)


def _last_evening(cards: Sequence[Filed]) -> Sequence[Filed]:
    pauses = (n for n, (a, b) in enumerate(pairwise(cards), 1) if b.played - a.played >= NIGHT)
    return cards[max(pauses, default=0) :]
