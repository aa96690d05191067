"""Cards put into words, once, for every format to lay out."""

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
    """`played` is in local time. `marks` are words such as "amended" and "blind".

    `report` is as much of the case's as the reader may know.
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
    """With `public`, nothing is told that was kept from any player's screen."""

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
        # Like the chat, it passes over an action with nothing to tell.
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
