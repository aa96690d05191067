"""Statuses, the icons on a token: stored conditions, and states that damage or stress implies."""

from typing import Literal, get_args

from ..model.character import Character, cached_on_character
from ..model.conditions import TIMERS, ConditionKind
from .health import State, is_bleeding, state
from .shock import is_convulsing
from .stats import is_organic
from .stress import sanity

Implied = Literal[
    "incapacitated", "disabled", "bleeding", "dead", "destroyed", "catatonic", "insane"
]
Status = Literal[ConditionKind, Implied]

_IN_ORDER: tuple[Status, ...] = get_args(Status)
_HELPLESS = {
    "unconscious",
    "incapacitated",
    "disabled",
    "dead",
    "destroyed",
    "catatonic",
    "insane",
    "asphyxiating",
}


def body_status(character: Character, condition: State) -> Implied | None:
    """Name a body's state: a machine is disabled or destroyed, not incapacitated or dead."""
    if condition == "dead":
        return "dead" if is_organic(character) else "destroyed"
    if condition == "incapacitated":
        return "incapacitated" if is_organic(character) else "disabled"
    return None


@cached_on_character
def statuses(character: Character) -> tuple[Status, ...]:
    """Return all of a character's statuses, in a fixed order. The dead have no others."""
    body = character.body
    condition = state(character, body.damage)
    shown: set[str | None] = {body_status(character, condition)}
    if condition != "dead":
        shown |= {*character.condition_kinds, sanity(character, character.stress)}
        if is_bleeding(character, body.damage, body.wounds):
            shown.add("bleeding")
    return tuple(status for status in _IN_ORDER if status in shown)


def helplessness(character: Character) -> Status | None:
    """Return the status that keeps a character from acting or resisting, or None."""
    for status in statuses(character):
        if status in _HELPLESS or (status == "shocked" and is_convulsing(character)):
            return status
    return None


def is_senseless(character: Character) -> bool:
    """Whether the character is unconscious, dead or out of their mind, not just convulsing."""
    return not _HELPLESS.isdisjoint(statuses(character))


def needs_tick(character: Character) -> bool:
    """Whether the character bleeds, or has a condition or sleight that is timed in turns."""
    shown = statuses(character)
    sleights = any(entry.counts_turns for entry in character.ongoing().values())
    return sleights or "bleeding" in shown or any(status in TIMERS for status in shown)
