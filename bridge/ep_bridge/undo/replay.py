"""The steps that a stored value goes through, and what they come to when replayed in order."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct

State = dict[str, Any] | None
"""A value's fields: one for most, two for a pool, all of them for an entry. None is no entry."""

Bounds = Mapping[str, tuple[int, int]]
"""The floor and the ceiling of each field that is a counter."""

_POOL = {"value", "max"}


class _Step(Struct, frozen=True, array_like=True):
    pass


class Count(_Step, frozen=True, tag="count"):
    """Moves a counter `by` so much, within its bounds. With equal bounds, it is a reset."""

    field: str
    by: int
    low: int
    high: int

    def of(self, number: int) -> int:
        return max(self.low, min(number + self.by, self.high))

    def then(self, later: "Count") -> "Count":
        """The one step that does what these two do."""
        return Count(self.field, self.by + later.by, later.of(self.low), later.of(self.high))


class Put(_Step, frozen=True, tag="put"):
    field: str
    value: Any


class Replace(_Step, frozen=True, tag="replace"):
    """All the fields at once, as when an entry is made or deleted."""

    state: State


class Refill(_Step, frozen=True, tag="refill"):
    """Brings a pool to its maximum, whatever that is by now."""


class Resize(_Step, frozen=True, tag="resize"):
    """Moves a pool's maximum. A full pool falls with it: 3/3 becomes 2/2, and so does 2/3."""

    by: int
    high: int


class Cap(_Step, frozen=True, tag="cap"):
    """Keeps a pool within its maximum, or within a number that was `typed` above it."""

    typed: int


Step = Count | Put | Replace | Refill | Resize | Cap


def replay(state: State, steps: Iterable[Step]) -> State:
    for step in steps:
        if isinstance(step, Replace):
            state = step.state
        elif state is not None:
            state = state | _changed(state, step)
    return state


def _changed(state: dict[str, Any], step: Count | Put | Refill | Resize | Cap) -> dict[str, Any]:
    match step:
        case Count(field):
            return {field: step.of(state.get(field, 0))}
        case Put(field, value):
            return {field: value}
        case Refill():
            return {"value": state["max"]}
        case Cap(typed):
            return {"value": min(state["value"], max(state["max"], typed))}
        case Resize(by, high):
            most, spare = max(0, min(state["max"] + by, high)), state["value"] - state["max"]
            return {"max": most, "value": min(state["value"], most + max(0, spare))}


def hand_edit(was: State, now: State, bounds: Bounds) -> Iterator[Step]:
    """The steps from what the bridge last wrote to what it finds.

    On a counter that is a difference: after 4 damage, a typed 0 means "heal 4". On anything else
    it is the new value.
    """
    if was == now:
        return
    if was is None or not now:
        yield Replace(now)
        return
    for field, typed in now.items():
        if field in was and typed == was[field]:
            continue
        if field in bounds:
            low, high = bounds[field]
            yield Count(field, typed - was.get(field, 0), min(low, typed), max(high, typed))
        else:
            yield Put(field, typed)
    if now.keys() >= _POOL:
        yield Cap(now["value"] if now["value"] > now["max"] else 0)


def condense(steps: Iterable[Step]) -> tuple[Step, ...]:
    """Fewer steps that give the same result from any state: a counter's always come to one."""
    kept: list[Step] = []
    for step in steps:
        match step:
            case Replace():
                kept = [step]
            case Put(field):
                kept = [*(old for old in kept if _field_of(old) != field), step]
            case Refill():
                kept = [*(old for old in kept if _field_of(old) != "value"), step]
            case Count():
                _merge(kept, step)
            case _:
                kept.append(step)
    return tuple(kept)


def _field_of(step: Step) -> str | None:
    """The field that a step writes, if it writes only one."""
    if isinstance(step, Count | Put):
        return step.field
    return "value" if isinstance(step, Refill | Cap) else None


def _merge(kept: list[Step], step: Count) -> None:
    """Joins it to the counter's last step, unless something in between reads that counter."""
    for index in reversed(range(len(kept))):
        old = kept[index]
        if isinstance(old, Count) and old.field == step.field:
            kept[index] = old.then(step)
            return
        if not isinstance(old, Count | Put) or old.field == step.field:
            break
    kept.append(step)
