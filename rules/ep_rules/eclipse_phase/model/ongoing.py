"""What stays with a character after an action: favours owed, sleights, derangements, backups."""

from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.bounds import Amount, Dotted, Key, Name, Record

from .durations import Seconds, Timed

MOST_ONGOING = 1000

OngoingKind = Literal[
    "favor",
    "derangement",
    "disorder",
    "psychosurgery",
    "primed",
    "sleight",
    "psi_effect",
    "integration",
    "backup",
    "fork",
    "past_morph",
]
Account = Literal["user", "security", "admin"]
IntruderStatus = Literal["hidden", "covert", "spotted", "locked"]


class Ongoing(Timed, frozen=True):
    """Time adds to its `age`, so that undoing an interval, in any order, gives that time back.

    `what` is a network, a derangement, a sleight or a type of morph. `level` is a favour's level,
    a severity, the size of a modifier, or a backup's stress. `other` is whom or what it concerns.
    A backup `holds` the keys of the derangements and the like that it saved.
    """

    kind: OngoingKind
    what: Name = ""
    name: Name = ""
    level: Amount = 0
    traumas: Amount = 0
    other: Dotted | None = None
    morph: Key | None = None
    age: Seconds = 0
    duration: Seconds | None = None
    holds: Annotated[tuple[Key, ...], Meta(max_length=MOST_ONGOING)] | None = None

    @property
    def left(self) -> int | None:
        return None if self.duration is None else self.duration - self.age

    @property
    def is_sustained(self) -> bool:
        return self.kind == "sleight" and self.duration is None

    @property
    def ages(self) -> bool:
        return self.duration is not None or self.kind in ("sleight", "backup", "fork")

    @property
    def counts_turns(self) -> bool:
        return self.duration is not None and self.kind in ("sleight", "psi_effect")


class Intrusion(Record, frozen=True):
    """A foothold in one system. `monitor` is its defender's Infosec, or 0 if it has none.

    `wins` counts the opposed tests won in a row towards crashing a mind (EP-MESH-8).
    """

    system: Name = ""
    status: IntruderStatus = "covert"
    account: Account = "user"
    cyberbrain: bool = False
    monitor: Amount = 0
    wins: Amount = 0
    ended: bool = False
