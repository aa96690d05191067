"""Named dice: a name is rolled once, so running an action again cannot change its luck."""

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
    """The name of a die that was asked for when only recorded ones may be used."""


class Dice:
    """The dice of one action, over all its revisions."""

    def __init__(self, source: Source, rolled: Iterable[Die] = ()) -> None:
        self._source = source
        self._rolled = {(die.name, die.faces): die for die in rolled}

    @classmethod
    def recorded(cls, rolled: Iterable[Die]) -> "Dice":
        """These dice and no others."""

        def never(name: str, _faces: int) -> int:
            raise NeverRolled(name)

        return cls(never, rolled)

    @property
    def rolled(self) -> tuple[Die, ...]:
        return tuple(self._rolled.values())

    def roll(self, name: str, faces: int) -> Die:
        """What `name` has already rolled, or else a new roll."""
        if (die := self._rolled.get((name, faces))) is None:
            die = self._rolled[name, faces] = Die(name, faces, self._source(name, faces))
        return die
