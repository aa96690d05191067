"""Checks a journal, by running each recorded action again on its recorded sheets and dice."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from ep_bridge.cards.state import CardState
from ep_bridge.journal.entry import read_entry
from ep_bridge.stored_json import Damaged
from ep_bridge.undo.changes import as_json
from ep_rules.dice import Dice, NeverRolled
from ep_rules.phrases import Phrase, Refusal, say

from .archive import Archive

_LONGEST_VALUE = 80


@dataclass(slots=True)
class Audit:
    """The result of a check. `differences` says what is wrong, by the id of the outcome.

    `dice_only` counts the outcomes of an earlier release. Its rules differed, so only their dice
    are checked.
    """

    checked: int = 0
    dice_only: int = 0
    differences: dict[str, Phrase] = field(default_factory=dict)


def verify(archive: Archive, world: str) -> Audit:
    audit = Audit()
    for outcome, blob in archive.revisions(world):
        audit.checked += 1
        try:
            card = read_entry(blob).card
            before = archive.previous(outcome, card.id) if card.revision > 1 else None
            is_older = archive.is_from_earlier_release(card.id)
        except Damaged:
            audit.differences[outcome] = say("history.verify.unreadable")
            continue
        audit.dice_only += is_older
        if before and (changed := set(before.dice) - set(card.dice)):
            name = min(die.name for die in changed)
            audit.differences[outcome] = say("history.verify.rerolled", die=name)
        elif difference := (_misread_die if is_older else _replay)(card):
            audit.differences[outcome] = difference
    return audit


def _misread_die(card: CardState) -> Phrase | None:
    """Reports a die that the card shows with another face than it rolled."""
    steps = (*card.report.steps, *(step for part in card.report.parts for step in part.steps))
    misread = {die for step in steps for die in step.dice} - set(card.dice)
    return say("history.verify.misread", die=min(d.name for d in misread)) if misread else None


def _replay(card: CardState) -> Phrase | None:
    """Reports the first difference between the card and what today's rules make of it."""
    try:
        now = card.resolve(Dice.recorded(card.dice))
    except NeverRolled as missing:
        return say("history.verify.never_rolled", die=str(missing))
    except Refusal as refusal:
        return say("history.verify.refused", reason=refusal.phrase)
    recorded, replayed = (
        as_json({"effects": each.effects, "report": each.report}) for each in (card, now)
    )
    return next(_differences(recorded, replayed, ""), None)


def _differences(was: Any, now: Any, path: str) -> Iterator[Phrase]:
    if was == now:
        return
    if isinstance(was, dict) and isinstance(now, dict) and was.keys() == now.keys():
        for key in was:
            yield from _differences(was[key], now[key], f"{path}.{key}".lstrip("."))
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from _differences(*pair, f"{path}[{index}]")
    else:
        was, now = (msgspec.json.encode(each).decode()[:_LONGEST_VALUE] for each in (was, now))
        yield say("history.verify.differs", path=path, was=was, now=now)
