"""An attack as it is declared, and the buttons that lead from one action to the next."""

from typing import Annotated

import msgspec
from msgspec import Meta

from ...action import Action
from ...bounds import MOST_ACTORS, Key, Record, Uuid
from ...phrases import FollowUp, Phrase
from ..circumstances import Circumstances
from ..gear import Habit
from ..situation import Situation


class FirstShot(Record, frozen=True):
    """What the second attack of an action needs to know of the first (EP-FIRE-6 and 8)."""

    targets: Annotated[tuple[Uuid, ...], Meta(max_length=MOST_ACTORS)] = ()
    missed: bool = False


class Declaration(Action, frozen=True):
    weapon: Key
    habit: Habit = Habit()
    situation: Situation = Situation()
    circumstances: Circumstances = Circumstances()
    ignore_modifiers: bool = False
    after: FirstShot | None = None


def follow_up(label: Phrase, action: Action) -> FollowUp:
    return FollowUp(label, msgspec.to_builtins(action))
