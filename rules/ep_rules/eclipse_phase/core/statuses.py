"""The icons on a token: the conditions that a character has, and those that the totals imply."""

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
    """EP-DMG-1 has one word for flesh and another for machines."""
    if condition == "dead":
        return "dead" if is_organic(character) else "destroyed"
    if condition == "incapacitated":
        return "incapacitated" if is_organic(character) else "disabled"
    return None


@cached_on_character
def statuses(character: Character) -> tuple[Status, ...]:
    body = character.body
    condition = state(character, body.damage)
    shown: set[str | None] = {body_status(character, condition)}
    if condition != "dead":
        shown |= {*character.condition_kinds, sanity(character, character.stress)}
        if is_bleeding(character, body.damage, body.wounds):
            shown.add("bleeding")
    return tuple(status for status in _IN_ORDER if status in shown)


def helplessness(character: Character) -> Status | None:
    """What keeps a character from acting or resisting, if anything does."""
    for status in statuses(character):
        if status in _HELPLESS or (status == "shocked" and is_convulsing(character)):
            return status
    return None


def is_senseless(character: Character) -> bool:
    """Unconscious, dead or out of their mind. Someone who convulses from a shock is not."""
    return not _HELPLESS.isdisjoint(statuses(character))


def needs_tick(character: Character) -> bool:
    """Whether a tick has anything to do: the dead neither bleed nor burn."""
    shown = statuses(character)
    sleights = any(entry.counts_turns for entry in character.ongoing().values())
    return sleights or "bleeding" in shown or any(status in TIMERS for status in shown)
