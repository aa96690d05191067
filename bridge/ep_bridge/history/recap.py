"""The part of a world's history that someone has asked for, ready to be written out."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from ep_bridge.cards.state import CardState
from ep_bridge.i18n import Language, printable, render
from ep_bridge.stored_json import Damaged
from ep_rules.phrases import say

from .archive import Archive, ArchivedCard
from .dice_stats import DiceTally
from .recap_entries import RecapEntry, recap_entries_of


class Recap:
    """Cards in words, read from the journal one at a time as it is iterated.

    Iterate it only once. `dice` and `unreadable`, the count of damaged cards, are complete only
    after that.
    """

    def __init__(
        self,
        archive: Archive,
        world: str,
        cards: Sequence[ArchivedCard],
        language: Language,
        *,
        public: bool,
    ) -> None:
        self.world, self.language, self.public = printable(world), language, public
        self.copy = render(say(f"history.copy.{'players' if public else 'gm'}"), language)
        self.title = render(say("history.heading", world=world, copy=self.copy), language)
        self.dice = DiceTally(language, public=public)
        self.unreadable = 0
        self._archive, self._cards = archive, cards

    def _states(self) -> Iterator[tuple[datetime, CardState]]:
        for archived in self._cards:
            try:
                yield archived.played, self._archive.state_of(archived)
            except Damaged:
                self.unreadable += 1

    def __iter__(self) -> Iterator[RecapEntry]:
        for entry in recap_entries_of(self._states(), self.language, public=self.public):
            self.dice.add(entry)
            yield entry
