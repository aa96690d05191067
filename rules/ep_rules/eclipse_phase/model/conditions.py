"""Conditions and their clocks. Ticks add to an entry's age; one that has run out is inactive."""

from typing import Literal

from ep_rules.bounds import Amount, Key

from .durations import TURNS_A_MINUTE, Timed

SHORTEST_SHOCK = 3
SHOCK_RECOVERY = 3 * TURNS_A_MINUTE

ConditionKind = Literal[
    "knocked_down",
    "unconscious",
    "crashed",
    "dazed",
    "surprised",
    "ambushed",
    "full_defense",
    "suppressing",
    "held",
    "shocked",
    "jolted",
    "zeroed",
    "treated",
    "burning",
    "suffocating",
    "asphyxiating",
    "toxic_air",
    "seizure",
]
# The others stay with the morph that they befell.
OF_THE_EGO: tuple[ConditionKind, ...] = ("dazed",)
TickMoment = Literal["turn_end", "phase_start"]

# What ages each timed condition, and at what age it ends unless its entry says otherwise.
TIMERS: dict[ConditionKind, tuple[TickMoment, int | None]] = {
    "surprised": ("phase_start", 1),  # EP-INIT-4
    "full_defense": ("phase_start", 1),  # EP-ATK-3
    "suppressing": ("phase_start", 1),  # EP-FIRE-7
    "shocked": ("turn_end", SHORTEST_SHOCK + SHOCK_RECOVERY),  # EP-SPEC-6
    "jolted": ("turn_end", 4),  # EP-SPEC-6
    "zeroed": ("turn_end", 1),  # EP-FIRE-9
    "seizure": ("turn_end", 2),  # EP-PSI-6
    "burning": ("turn_end", None),  # EP-DMG-8, like the next three
    "suffocating": ("turn_end", None),
    "asphyxiating": ("turn_end", None),
    "toxic_air": ("turn_end", None),
}


class Condition(Timed, frozen=True):
    """With a `morph`, the condition stays with that body."""

    kind: ConditionKind
    morph: Key | None = None
    age: Amount = 0
    duration: Amount | None = None

    @property
    def moment(self) -> TickMoment | None:
        return TIMERS[self.kind][0] if self.kind in TIMERS else None

    @property
    def left(self) -> int | None:
        """The ticks until it runs out, if it ever does."""
        usual = TIMERS[self.kind][1] if self.kind in TIMERS else None
        duration = usual if self.duration is None else self.duration
        return None if duration is None else duration - self.age
