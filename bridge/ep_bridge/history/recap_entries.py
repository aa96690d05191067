"""Cards put into words, once, for every format to lay out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from ep_bridge.cards.state import CardState
from ep_bridge.i18n import Language, printable, recall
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
    case: CardState
    report: Report
    title: str
    headlines: tuple[str, ...]
    marks: tuple[str, ...]
    shares: tuple[RecapRow, ...]


def narrate(
    cases: Iterable[tuple[datetime, CardState]], language: Language, *, public: bool
) -> Iterator[RecapEntry]:
    """With `public`, nothing is told that was kept from any player's screen."""

    def told(phrase: Phrase) -> str:
        return recall(phrase, language)

    def share(case: CardState, part: Part) -> RecapRow:
        return RecapRow(
            told(name_of(part.who)) if public else printable(part.who.name),
            part.tally if part.roll is None else part.roll,
            told(part.verdict),
            tuple(told(fact.phrase) for fact in part.facts),
            case.withdrawn(part.key),
        )

    for played, case in cases:
        report = for_players(case.report, case.cast.acting) if public else case.report
        if public and not (case.mode == "public" and report.parts):
            continue
        # Like the chat, it passes over an action with nothing to tell.
        if report.parts or report.headlines:
            yield RecapEntry(
                played.astimezone(),
                case,
                report,
                told(report.title),
                tuple(map(told, report.headlines)),
                tuple(told(say(f"history.mark.{mark}")) for mark in _marks(case)),
                tuple(share(case, part) for part in report.parts),
            )


def _marks(case: CardState) -> list[str]:
    marks = {
        case.mode: case.mode != "public",
        "amended": case.amended,
        "held": case.held and bool(case.effects) and not case.undone,
        "undone": case.undone,
    }
    return [mark for mark, applies in marks.items() if applies]
