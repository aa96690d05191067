"""Finds a world's cards in the journal. It writes nothing, so it is safe while a bridge runs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import islice

from ep_bridge.cards.revisions import with_headlines_updated
from ep_bridge.cards.state import CardState
from ep_bridge.journal import ancestry
from ep_bridge.journal.entry import Entry, read_entry
from ep_bridge.journal.journal import Journal
from ep_bridge.journal.upgrades import ENTRY_VERSION
from ep_bridge.stored_json import Damaged
from ep_protocol.history import SELF_TEST_ID_PREFIX

# A pause of this length ends an evening.
PAUSE_BETWEEN_EVENINGS = timedelta(hours=6)
# Version 0.1.0 gave the self-test's actors ordinary ids, so only their names tell them apart.
_VERSION_1_SELF_TEST_NAMES = (
    "EP Bridge self-test (temporary)",
    "Autotest d’EP Bridge (temporaire)",
)


@dataclass(frozen=True, slots=True)
class ArchivedCard:
    """A card's id, when it was first played, and the outcome that has its last revision."""

    id: str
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

    def cards(
        self, head: str | None, *, evening: bool, most: int | None = None
    ) -> list[ArchivedCard]:
        """The cards in the past of `head`, oldest first, without the self-test's.

        `evening` keeps only those since the last long pause, and `most` only the latest so many.
        Cards that a restored backup left behind are not in that past. Those of the world that this
        one was duplicated from are.
        """
        query = """SELECT rowid, card, recorded_at, id FROM outcomes
            WHERE branch = :branch AND depth <= :depth
            UNION ALL SELECT outcomes.rowid, also_revised.card, recorded_at, id
            FROM also_revised CROSS JOIN outcomes ON id = outcome
            WHERE branch = :branch AND depth <= :depth"""
        segments = (segment._asdict() for segment in self._past(head))
        rows = (row for each in segments for row in self._connection.execute(query, each))
        cards: dict[str, ArchivedCard] = {}
        for _, card_id, recorded_at, outcome in sorted(rows):
            played = (
                cards[card_id].played if card_id in cards else datetime.fromisoformat(recorded_at)
            )
            cards[card_id] = ArchivedCard(card_id, played, outcome)
        latest_first = (card for card in reversed(cards.values()) if not self._is_self_test(card))
        return list(islice(_one_evening(latest_first) if evening else latest_first, most))[::-1]

    def state_of(self, archived: ArchivedCard) -> CardState:
        entry = self._entry(archived.outcome)
        card = entry.state_of(archived.id)
        # Version 0.1.0 left a headline as it was when a row was undone.
        return with_headlines_updated(card) if entry.version == 1 and card.undone_parts else card

    def is_from_earlier_release(self, card_id: str) -> bool:
        """Whether the card was first played by a release with an older journal format."""
        query = "SELECT id FROM outcomes WHERE card = ? ORDER BY rowid LIMIT 1"
        (first,) = self._connection.execute(query, (card_id,)).fetchone()
        return self._entry(first).version < ENTRY_VERSION

    def revisions(self, world: str) -> Iterator[tuple[str, bytes]]:
        """The id and the stored entry of each outcome of a world, on any of its timelines.

        That includes the outcomes that it shares with a world that it was duplicated from.
        """
        branch_depths = self._journal.timeline(self.heads().get(world)).branch_depths
        query = "SELECT id, world, branch, depth FROM outcomes ORDER BY rowid"
        for outcome, played_in, branch, depth in self._connection.execute(query):
            if played_in == world or depth <= branch_depths.get(branch, -1):
                yield outcome, self._blob(outcome)

    def previous(self, outcome: str, card_id: str) -> CardState | None:
        """The card as it was just before this outcome."""
        query = "SELECT parent FROM outcomes WHERE id = ?"
        (parent,) = self._connection.execute(query, (outcome,)).fetchone()
        return self._journal.timeline(parent).state_of(card_id)

    def _past(self, head: str | None) -> Iterator[ancestry.Segment]:
        while segments := list(ancestry.segments(self._connection, head)):
            yield from segments
            head = self._left_under_version_1(segments[-1])

    def _left_under_version_1(self, oldest: ancestry.Segment) -> str | None:
        """The outcome before a gap in a world's past, where version 0.1.0 played on another bridge.

        That version's ids did not say where the world left this journal. Its last outcome here
        before the gap is the best guess: good enough for telling the history, though undo does not
        rely on it.
        """
        query = """SELECT before.id FROM outcomes AS first JOIN outcomes AS before
            ON before.rowid < first.rowid AND before.world = first.world AND before.finished
            WHERE first.id = ? AND first.parent IS NOT NULL ORDER BY before.rowid DESC LIMIT 1"""
        for (before,) in self._connection.execute(query, (oldest.branch,)):
            with suppress(Damaged):
                return before if self._entry(before).version == 1 else None
        return None

    def _is_self_test(self, archived: ArchivedCard) -> bool:
        """Whether the module's self-test played the card, with one of its temporary actors."""
        try:
            entry = self._entry(archived.outcome)
        except Damaged:
            return False
        card = entry.state_of(archived.id)
        acting = card.participants.acting
        if entry.version == 1:
            is_named = all(who.name.startswith(_VERSION_1_SELF_TEST_NAMES) for who in acting)
            return is_named and card.mode == "secret"
        return all(f"Actor.{SELF_TEST_ID_PREFIX}" in who.uuid for who in acting)

    def _entry(self, outcome: str) -> Entry:
        return read_entry(self._blob(outcome))

    def _blob(self, outcome: str) -> bytes:
        query = "SELECT entry FROM outcomes WHERE id = ?"
        blob: bytes = self._connection.execute(query, (outcome,)).fetchone()[0]
        return blob


def _one_evening(latest_first: Iterable[ArchivedCard]) -> Iterator[ArchivedCard]:
    """The cards as far back as the last long pause."""
    later = None
    for card in latest_first:
        if later and later.played - card.played >= PAUSE_BETWEEN_EVENINGS:
            return
        yield (later := card)
