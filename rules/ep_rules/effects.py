"""What an action changes. Paths lead from `actor.system`; the bridge works out the values.

An effect says what was meant, such as "heal up to 10", even if it moves nothing today: once an
earlier card is undone or amended, it is replayed on another value.
"""

from typing import Any, Literal

from .bounds import MOST_POINTS, Key, Path, Record
from .phrases import Phrase, Who


class _Change(Record, frozen=True, kw_only=True):
    # No die has a say in it, so it is made at once even if the card waits for the GM.
    certain: bool = False
    # It changes a field of an entry, and does nothing while that entry is gone.
    in_entry: bool = False
    # It makes a pool, such as Moxie, or changes its `value` or its `max`.
    in_pool: bool = False


class Add(_Change, frozen=True, tag="add"):
    """Move a counter, which stays between `floor` and `ceiling`.

    A pool that is full falls with its `max`.
    """

    part: Key
    who: Who
    path: Path
    amount: int
    ceiling: int = MOST_POINTS
    # Naming the resource makes this a cost: it is paid in full and at once, or the action is
    # refused.
    cost: Phrase | None = None
    floor: int = 0


class Reset(_Change, frozen=True, tag="reset"):
    """Start a counter afresh from a number, or fill a pool to its `max`."""

    part: Key
    who: Who
    path: Path
    to: int | Literal["max"] = 0
    ceiling: int = MOST_POINTS


class Enter(_Change, frozen=True, tag="enter"):
    """Put an entry in a collection, under a key that ties it to this action alone.

    A field that should name the latest such entry is `noted_in`, and is set to that key.
    """

    part: Key
    who: Who
    path: Path
    name: Key
    entry: dict[str, Any]
    noted_in: Path | None = None


class Set(_Change, frozen=True, tag="set"):
    """Replace a value that is not a counter."""

    part: Key
    who: Who
    path: Path
    value: Any


class Shift(_Change, frozen=True, tag="shift"):
    """Move a value `by` so many rungs along a `ladder`, such as an intruder's statuses."""

    part: Key
    who: Who
    path: Path
    ladder: tuple[Key, ...]
    by: int

    def of(self, rung: str) -> str:
        """It stops at either end."""
        return self.ladder[max(0, min(self.ladder.index(rung) + self.by, len(self.ladder) - 1))]


Effect = Add | Reset | Enter | Set | Shift


def is_immediate(effect: Effect) -> bool:
    """Whether it is made at once, even on a card that waits for the GM."""
    return effect.certain or (isinstance(effect, Add) and effect.cost is not None)
