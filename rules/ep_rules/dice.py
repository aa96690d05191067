"""Dice with names. Each name is rolled once, so running an action again gives the same rolls."""

from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Meta

from .bounds import Dotted, Record

MOST_FACES = 100

Source = Callable[[str, int], int]
"""Given a die's name and its number of faces, returns a face from 1 up."""


class Die(Record, frozen=True):
    """A rolled die. As in Foundry, a d100 that reads 00 has the face 100."""

    name: Dotted
    faces: Annotated[int, Meta(ge=2, le=MOST_FACES)]
    face: Annotated[int, Meta(ge=1, le=MOST_FACES)]


class NeverRolled(Exception):
    """Raised with a die's name when `Dice.recorded` is asked for a die that it does not hold."""


class Dice:
    """The dice of one action, which are kept when the action is amended and run again."""

    def __init__(self, source: Source, rolled: Iterable[Die] = ()) -> None:
        self._source = source
        self._rolled = {(die.name, die.faces): die for die in rolled}

    @classmethod
    def recorded(cls, rolled: Iterable[Die]) -> "Dice":
        """Return dice that repeat these rolls, and raise `NeverRolled` instead of rolling more."""

        def never(name: str, _faces: int) -> int:
            raise NeverRolled(name)

        return cls(never, rolled)

    @property
    def rolled(self) -> tuple[Die, ...]:
        return tuple(self._rolled.values())

    def roll(self, name: str, faces: int) -> Die:
        """Return the die of this name and size, rolling it only if it has not been rolled yet."""
        if (die := self._rolled.get((name, faces))) is None:
            die = self._rolled[name, faces] = Die(name, faces, self._source(name, faces))
        return die
