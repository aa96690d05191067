"""The kinds of change that a card can mean. Each alters one actor's values, a dict by name."""

from dataclasses import dataclass
from math import inf

POOL = ("moxie_max", "moxie")


@dataclass(frozen=True)
class Change:
    name: str

    def apply(self, values):
        raise NotImplementedError


def with_maximum(name):
    """A pool and its maximum count as one value."""
    return POOL if name in POOL else (name,)


def moved(value, by, floor, ceiling):
    """It stops at a bound, and leaves alone a value that is already beyond that bound."""
    if by > 0:
        return max(value, min(value + by, ceiling))
    return min(value, max(value + by, floor))


def bounds(name, values):
    """A counter's floor and ceiling, or None for a value that is no counter."""
    match name.split(".")[0]:
        case "moxie":
            return 0, values["moxie_max"]
        case "moxie_max":
            return 0, 20
        case "spent":
            return 0, values.get(name.replace("spent", "capacity", 1), inf)
        case "rep":
            return 0, 99
        case "stage":
            return 0, 2
        case "reserve":
            return 0, values.get(name.replace("reserve", "reserve_max", 1), 0)
        case "reputation":
            return -inf, inf
        case "damage" | "wounds" | "stress" | "traumas" | "hardening":
            return 0, inf
        case "karma" | "credits" | "attempts" | "uses" | "advances" | "accidents" | "bonus_dice":
            return 0, inf
    return None


@dataclass(frozen=True)
class Count(Change):
    by: int

    def apply(self, values):
        values[self.name] = moved(values.get(self.name, 0), self.by, *bounds(self.name, values))


@dataclass(frozen=True)
class Cost(Count):
    """One that cannot be paid takes what there is."""

    def shortfall(self, values):
        value = values.get(self.name, 0)
        return abs(value + self.by - moved(value, self.by, *bounds(self.name, values)))


@dataclass(frozen=True)
class Put(Change):
    value: object

    def apply(self, values):
        values[self.name] = self.value


@dataclass(frozen=True)
class Fill(Change):
    def apply(self, values):
        values[self.name] = values[f"{self.name}_max"]


@dataclass(frozen=True)
class LowerMaximum(Change):
    """A pool that is at or above its maximum falls with it."""

    def apply(self, values):
        if most := values[f"{self.name}_max"]:
            values[f"{self.name}_max"] -= 1
            values[self.name] -= values[self.name] >= most


@dataclass(frozen=True)
class Entry:
    """A condition or an ongoing effect. `left` is in turns or seconds, if it has a clock."""

    kind: str
    left: int | None = None


@dataclass(frozen=True)
class Age(Change):
    """Time passes for an entry, if it is there and has a clock."""

    by: int

    def apply(self, values):
        if (entry := values.get(self.name)) and entry.left is not None:
            left = entry.left - self.by
            values[self.name] = Entry(entry.kind, left) if left > 0 else None


@dataclass(frozen=True)
class End(Change):
    """An entry ends, if it is there and is of one of these kinds."""

    kinds: tuple[str, ...]

    def apply(self, values):
        if (entry := values.get(self.name)) and entry.kind in self.kinds:
            values[self.name] = None


def entries(values, collection):
    return {n: entry for n, entry in values.items() if n.startswith(f"{collection}.") and entry}
