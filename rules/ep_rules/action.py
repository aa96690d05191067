"""The seam between the game systems and the bridge, which knows nothing else about them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .bounds import Record
from .dice import Dice
from .effects import Effect
from .phrases import Who
from .report import Report

ProfileName = Literal["quickstart", "core-2", "core-3"]
Odds = Literal["none", "own", "full"]


class Table(Record, frozen=True):
    """The world's settings that bear on the rules."""

    profile: ProfileName = "quickstart"
    odds: Odds = "own"


class Sheet(Record, frozen=True):
    """What an actor stores, tagged with its Foundry sub-type."""

    def derive(self, table: Table) -> Record:
        """The figures that Foundry keeps under `system.derived`, for display only."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class Actor:
    who: Who
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything that an action may read. The sender owns the `actors`, not the others."""

    table: Table
    actors: tuple[Actor, ...]
    targets: tuple[Actor, ...] = ()
    helpers: tuple[Actor, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Resolution:
    """`answered` names the answers that counted. The others are forgotten, so that an answer
    voided by one amendment cannot come back unasked with the next."""

    report: Report
    effects: tuple[Effect, ...] = ()
    answered: frozenset[str] = frozenset()


class Action(Record, frozen=True):
    """Something to do, with its options. Both methods are pure, and may raise `Refusal`."""

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        raise NotImplementedError

    def forecast(self, scene: Scene) -> Report:
        """What can be said before any die is rolled, as far as `scene.table.odds` allows."""
        raise NotImplementedError
