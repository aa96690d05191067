"""What an action changes. Paths lead from `actor.system`; the bridge works out the values."""

from typing import Any

from .bounds import MOST_POINTS, Key, Path, Record
from .phrases import Phrase, Who


class _Change(Record, frozen=True, kw_only=True):
    # No die has a say in it, so it is made at once even if the card waits for the GM.
    certain: bool = False
    # It changes a field of an entry, and does nothing once that entry is gone.
    in_entry: bool = False


class Add(_Change, frozen=True, tag="add"):
    """Move a counter, which stays between `floor` and `ceiling` (a number, or the path of one)."""

    part: Key
    who: Who
    path: Path
    amount: int
    ceiling: int | Path = MOST_POINTS
    # Naming the resource makes this a cost: it is paid in full and at once, or the action is
    # refused.
    cost: Phrase | None = None
    floor: int = 0
    # How far past its ceiling this change, or its undoing, may raise the counter.
    surplus: int = 0
    # It starts the counter afresh from this value, which undoing an earlier change leaves alone.
    resets_to: int | None = None


class Enter(_Change, frozen=True, tag="enter"):
    """Put an entry in a collection, under a key that ties it to this action alone."""

    part: Key
    who: Who
    path: Path
    name: Key
    entry: dict[str, Any]


class Set(_Change, frozen=True, tag="set"):
    """Replace a value that is not a counter. Undoing several, in any order, restores the first."""

    part: Key
    who: Who
    path: Path
    value: Any


Effect = Add | Enter | Set


def is_immediate(effect: Effect) -> bool:
    """Whether it is made at once, even on a card that waits for the GM."""
    return effect.certain or (isinstance(effect, Add) and effect.cost is not None)
