"""The notes on a card that name the rules which are our assumptions, and not the book's."""

from collections.abc import Iterable

from ep_rules.phrases import Phrase, say


def assumed(ids: Iterable[str]) -> tuple[Phrase, ...]:
    """Return a note for each of these rule ids, in order and without repeats."""
    return tuple(say(f"ml.assumed.{each}") for each in sorted(set(ids)))
