"""A card's notes on the rules that the excerpts do not give."""

from collections.abc import Iterable

from ep_rules.phrases import Phrase, say


def assumed(ids: Iterable[str]) -> tuple[Phrase, ...]:
    return tuple(say(f"ml.assumed.{each}") for each in sorted(set(ids)))
