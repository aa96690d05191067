"""The seam between the game systems and the bridge, which knows nothing else about them."""

from collections.abc import Mapping
from itertools import count
from typing import Any, Self

from msgspec import Struct, to_builtins
from msgspec.structs import asdict, replace

from .bounds import Record
from .dice import Dice
from .effects import Effect
from .phrases import FollowUp, Phrase, Refusal, Who
from .places import Place
from .report import Report
from .world_settings import WorldSettings


class Sheet(Record, frozen=True):
    """What an actor stores, tagged with its Foundry sub-type."""

    def derive(self, settings: WorldSettings) -> Record:
        """The figures that Foundry keeps under `system.derived`, for display only."""
        raise NotImplementedError

    def derive_changes(self, before: Self, settings: WorldSettings) -> dict[str, Any]:
        """Those of the figures that are no longer as they were `before`, by name."""
        return changed_values(asdict(before.derive(settings)), asdict(self.derive(settings)))

    def under(self, settings: WorldSettings) -> Self:
        """The sheet as this table's rules read it."""
        return self

    def sheet_at_apply(self, now: Self) -> Self:
        """The sheet on which a result that was rolled against this one lands, having waited."""
        return now

    def interrupted(self) -> list[tuple[str, ...]]:
        """The paths of entries that cannot go on as the sheet stands, after a hand edit say."""
        return []

    def lapsed(self) -> set[tuple[str, ...]]:
        """The paths of entries that have run out, which the bridge may prune."""
        return set()


def changed_values(was: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in now.items() if value != was[name]}


class Actor(Struct, frozen=True):
    """An action is judged on the `sheet`. If its result has waited, it lands on a `later` one."""

    who: Who
    sheet: Sheet
    place: Place | None = None
    # Whether whoever began the action may decide for this actor.
    owned: bool = True
    later: Sheet | None = None

    @property
    def at_apply(self) -> "Actor":
        """The actor as they are when the result is applied."""
        return self if self.later is None else replace(self, sheet=self.later, later=None)


class ActionContext(Struct, frozen=True):
    """Everything that an action may read. The sender owns the `actors`, not the others.

    With a `point`, the `bystanders` are everyone else on its map. `vacant` lists the slots that
    an amendment has emptied of their targets. Headlines leave out the parts that are `exempt`.
    """

    settings: WorldSettings
    actors: tuple[Actor, ...]
    targets: tuple[Actor, ...] = ()
    helpers: tuple[Actor, ...] = ()
    answers: Mapping[str, str] = {}
    point: Place | None = None
    bystanders: tuple[Actor, ...] = ()
    vacant: frozenset[int] = frozenset()
    exempt: frozenset[str] = frozenset()

    def slotted_actors(self) -> list[tuple[str, Actor]]:
        return [(f"actor{n}", actor) for n, actor in enumerate(self.actors)]

    def slotted_targets(self) -> list[tuple[str, Actor]]:
        """Each target under the key of its slot, which also names its dice."""
        slots = (f"target{n}" for n in count() if n not in self.vacant)
        return list(zip(slots, self.targets, strict=False))

    def slotted_bystanders(self) -> list[tuple[str, Actor]]:
        """One whom an amendment has made a target counts as that alone."""
        named = {target.who.uuid for target in self.targets}
        slots = enumerate(self.bystanders)
        return [(f"bystander{n}", actor) for n, actor in slots if actor.who.uuid not in named]


class Resolution(Struct, frozen=True):
    """`answered` names the answers that counted. The others are forgotten, so that an answer
    voided by one amendment cannot come back unasked with the next. With `held`, the effects wait
    for the GM."""

    report: Report
    effects: tuple[Effect, ...] = ()
    answered: frozenset[str] = frozenset()
    held: bool = False


class Action(Record, frozen=True):
    """Something to do, with its options. Both methods are pure, and may raise `Refusal`."""

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        raise NotImplementedError

    def forecast(self, context: ActionContext) -> Report:
        """What can be said before any die is rolled, as far as `scene.table.odds` allows."""
        raise Refusal("no_forecast")

    def needs_gm(self) -> bool:
        """Whether it holds a ruling, which a player may not make even for their own actor."""
        return False


class GmAction(Action, frozen=True):
    def needs_gm(self) -> bool:
        return True


def follow_up(label: Phrase, action: Action) -> FollowUp:
    return FollowUp(label, to_builtins(action))
