"""Puts cards into words, which every export format then lays out in its own way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from ep_bridge.cards.state import CardState
from ep_bridge.i18n import Language, printable, render_or_key
from ep_rules.phrases import Phrase, say
from ep_rules.report import Part, Report
from ep_rules.visibility import for_players, name_of


@dataclass(frozen=True, slots=True)
class RecapRow:
    """What one character did or suffered. `roll` is a d100, or the successes of a pool."""

    name: str
    roll: int | None
    verdict: str
    facts: tuple[str, ...]
    undone: bool


@dataclass(frozen=True, slots=True)
class RecapEntry:
    """One card in words. `played` is in local time, and `marks` are labels such as "amended".

    `report` is as much of the card's report as the reader may know.
    """

    played: datetime
    card: CardState
    report: Report
    title: str
    headlines: tuple[str, ...]
    marks: tuple[str, ...]
    rows: tuple[RecapRow, ...]


def recap_entries_of(
    cards: Iterable[tuple[datetime, CardState]], language: Language, *, public: bool
) -> Iterator[RecapEntry]:
    """An entry for each card. With `public`, only what every player saw on screen is told."""

    def in_words(phrase: Phrase) -> str:
        return render_or_key(phrase, language)

    def row(card: CardState, part: Part) -> RecapRow:
        return RecapRow(
            in_words(name_of(part.who)) if public else printable(part.who.name),
            part.tally if part.roll is None else part.roll,
            in_words(part.verdict),
            tuple(in_words(fact.phrase) for fact in part.facts),
            card.is_undone(part.key),
        )

    for played, card in cards:
        report = for_players(card.report, card.participants.acting) if public else card.report
        if public and not (card.mode == "public" and report.parts):
            continue
        # An action with nothing to report has no entry, just as it has no chat message.
        if report.parts or report.headlines:
            yield RecapEntry(
                played.astimezone(),
                card,
                report,
                in_words(report.title),
                tuple(map(in_words, report.headlines)),
                tuple(in_words(say(f"history.mark.{mark}")) for mark in _marks(card)),
                tuple(row(card, part) for part in report.parts),
            )


def _marks(card: CardState) -> list[str]:
    marks = {
        card.mode: card.mode != "public",
        "amended": card.amended,
        "held": card.held and bool(card.effects) and not card.undone,
        "undone": card.undone,
    }
    return [mark for mark, applies in marks.items() if applies]
