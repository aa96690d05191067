"""Reads the journal without changing it, so it may be used while the bridge runs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice
from typing import get_args

from ..case import Case
from ..entry import Entry, read_entry
from ..journal import Journal
from ..storage import Damaged
from ..words import Language, catalogue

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

    def cards(self, head: str | None, *, evening: bool, most: int | None = None) -> list[Filed]:
        """The latest `most` in the past of `head`, oldest first, without the self-test's.

        A restored backup has left others behind, and a duplicated world shares its original's.
        """
        query = "SELECT rowid, card, recorded_at, id FROM outcomes WHERE branch = ? AND depth <= ?"
        reach = self._journal.timeline(head).reach
        rows = (row for each in reach.items() for row in self._connection.execute(query, each))
        cards: dict[str, Filed] = {}
        for _, card, recorded_at, outcome in sorted(rows):
            played = cards[card].played if card in cards else datetime.fromisoformat(recorded_at)
            cards[card] = Filed(played, outcome)
        latest_first = (card for card in reversed(cards.values()) if not self._is_self_test(card))
        return list(islice(_one_evening(latest_first) if evening else latest_first, most))[::-1]

    def _is_self_test(self, card: Filed) -> bool:
        """The module's self-test plays only with temporary actors, which all have one name."""
        try:
            actors = self.entry(card.outcome).case.cast.actors
        except Damaged:
            return False
        names = tuple(catalogue(language)["self_test.prop"] for language in get_args(Language))
        return all(actor.who.name.startswith(names) for actor in actors)

    def entry(self, outcome: str) -> Entry:
        query = "SELECT entry FROM outcomes WHERE id = ?"
        return read_entry(self._connection.execute(query, (outcome,)).fetchone()[0])

    def revisions(self, world: str) -> Iterator[tuple[str, bytes]]:
        """Every outcome of a world, on all its timelines, oldest first and undecoded."""
        query = "SELECT id, entry FROM outcomes WHERE world = ? ORDER BY rowid"
        return self._connection.execute(query, (world,))

    def previous(self, outcome: str, card: str) -> Case | None:
        """The revision of `card` that `outcome` revised."""
        query = "SELECT parent FROM outcomes WHERE id = ?"
        (parent,) = self._connection.execute(query, (outcome,)).fetchone()
        return self._journal.timeline(parent).case_of(card)


def _one_evening(latest_first: Iterable[Filed]) -> Iterator[Filed]:
    later = None
    for card in latest_first:
        if later and later.played - card.played >= NIGHT:
            return
        yield (later := card)
