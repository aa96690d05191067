"""Cards put into words, once, for every format to lay out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from ep_rules.phrases import Phrase, Who, say
from ep_rules.report import Part

from ..case import Case
from ..words import Language, recall


@dataclass(frozen=True, slots=True)
class Share:
    """What one character did or suffered. `roll` is a d100, or the successes of a pool."""

    name: str
    roll: int | None
    verdict: str
    facts: tuple[str, ...]
    undone: bool


@dataclass(frozen=True, slots=True)
class Deed:
    """`played` is in local time. `marks` are words such as "amended" and "blind"."""

    played: datetime
    case: Case
    title: str
    headlines: tuple[str, ...]
    marks: tuple[str, ...]
    shares: tuple[Share, ...]


def narrate(
    cases: Iterable[tuple[datetime, Case]], language: Language, *, public: bool
) -> Iterator[Deed]:
    """With `public`, nothing is told that was kept from any player's screen."""

    def told(phrase: Phrase) -> str:
        return recall(_masked(phrase) if public else phrase, language)

    def share(case: Case, part: Part) -> Share:
        facts = (fact for fact in part.facts if not (public and part.who.npc and fact.private))
        return Share(
            told(say("verbatim", text=part.who)),
            part.tally if part.roll is None else part.roll,
            told(part.verdict),
            tuple(told(fact.phrase) for fact in facts),
            case.withdrawn(part.key),
        )

    for played, case in cases:
        if public and not is_public(case):
            continue
        lines = (line for line in case.report.headlines if not public or _masked(line) == line)
        yield Deed(
            played.astimezone(),
            case,
            told(case.report.title),
            tuple(map(told, lines)),
            tuple(told(say(f"history.mark.{mark}")) for mark in _marks(case)),
            tuple(share(case, part) for part in seen_parts(case, public=public)),
        )


def is_public(case: Case) -> bool:
    unseen = all(actor.who.hidden for actor in case.cast.actors) and not case.report.overt
    return case.mode == "public" and not unseen and bool(seen_parts(case, public=True))


def seen_parts(case: Case, *, public: bool) -> list[Part]:
    return [part for part in case.report.parts if not (public and part.who.hidden)]


def _marks(case: Case) -> list[str]:
    marks = {
        case.mode: case.mode != "public",
        "amended": case.amended,
        "held": case.held and bool(case.effects) and not case.undone,
        "undone": case.undone,
    }
    return [mark for mark, applies in marks.items() if applies]


def _masked(phrase: Phrase) -> Phrase:
    slots = dict(phrase.slots)
    for name, slot in slots.items():
        if isinstance(slot, Phrase):
            slots[name] = _masked(slot)
        elif isinstance(slot, Who) and slot.hidden:
            slots[name] = say("card.someone")
    return Phrase(phrase.key, slots)
