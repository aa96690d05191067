"""The dice that an example gives, and what can be known when it leaves some out."""

from typing import Annotated

from msgspec import Meta

from .compare import ExampleFailed

D100 = Annotated[int, Meta(ge=0, le=99)] | None
Faces = tuple[Annotated[int, Meta(ge=1)], ...]


class Script:
    """A source of dice. `faces` is by die name, with 0 for a d100's 00 and None if not given.

    A die that is not given is noted in `missing`. It rolls its lowest, or its highest if it is
    named in `high`.
    """

    def __init__(self, faces, high=frozenset()):
        self.faces, self.high, self.missing = faces, high, []

    def __call__(self, name, sides):
        face = self.given(name)
        if face is None:
            if (group := _group(name)) not in self.missing:
                self.missing.append(group)
            lowest, highest = (0, 99) if sides == 100 else (1, sides)
            face = highest if group in self.high else lowest
        if not 0 <= face <= sides:
            raise ExampleFailed(f"A d{sides} cannot roll {face}.")
        return face or sides

    def given(self, name):
        return self.faces.get(name)


def numbered(name, faces):
    """The dice of one expression, under the names that the rules give them."""
    return {f"{name}.{index}": face for index, face in enumerate(faces)}


def _group(name):
    """Dice that are summed, such as `damage.0` and `damage.1`, are low or high together."""
    stem, _, last = name.rpartition(".")
    return stem if last.isdigit() else name


def whatever_is_missing(play, faces, script=Script):
    """The results of `play(dice)` that hold whether each die that is not given rolls low or high.

    The rules roll every die that is due, but a case need not give those that it does not care
    about. It may expect only what does not depend on them.
    """
    results, untried = [], [frozenset()]
    while untried:
        dice = script(faces, untried.pop())
        results.append(play(dice))
        # The dice up to the last high one have been tried both ways by earlier plays.
        tried = max((n + 1 for n, name in enumerate(dice.missing) if name in dice.high), default=0)
        untried += [dice.high | {name} for name in dice.missing[tried:]]
    return _agreed(results)


def _agreed(results):
    agreed = {}
    for key, first in results[0].items():
        values = [result[key] for result in results if key in result]
        if len(values) < len(results):
            continue
        if isinstance(first, dict):
            agreed[key] = _agreed(values)
        elif all(value == first for value in values):
            agreed[key] = first
    return agreed
