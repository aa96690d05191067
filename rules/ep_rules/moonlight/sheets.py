"""Characters and vehicles: what they store, and what their sheets and tokens show."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from ep_rules.action import Sheet
from ep_rules.bounds import Amount, Key, Name, Number, Record, Signed
from ep_rules.moonlight_settings import MOST_ROWS, Keys, MoonlightSettings, Score
from ep_rules.phrases import Phrase
from ep_rules.world_settings import WorldSettings

from .checks import rung_name
from .conditions import ActiveCondition, StoredCondition, active_condition
from .names import named, skill_key
from .reputation import Credits
from .tables import CONDITIONS, tables

ICONS = (*CONDITIONS, "custom", "noticed")
CLOSED = 2


class MoonlightSkill(Record, frozen=True):
    name: Name = ""
    score: Score = 0


class MoonlightTrait(Record, frozen=True):
    """`uses` counts the times that it has helped in this scene.

    Its player may have `readied` it for the character's next pool, which someone else may roll.
    """

    name: Name = ""
    of: Literal["ego", "morph"] = "ego"
    level: Score = 1
    uses: Amount = 0
    readied: Literal["idle", "helps", "hinders"] = "idle"


class Network(Record, frozen=True):
    """ML-REP-10: a reputation's dice and, apart from them, its intermediate level."""

    name: Name = ""
    score: Score = 0
    intermediate: Signed = 0


class Reserve(Record, frozen=True):
    """`value` is counted before the losses."""

    value: Amount = 0
    max: Amount = 0


class RolledReserve(Record, frozen=True):
    """What is left of one roll. Exchanges change this entry, so no undo can move a loss to another.

    `roll` is 0 for a character's first Reserve in a conflict, 1 for any other, and `CLOSED` for the
    empty one that the conflict's close leaves.
    """

    conflict: Name = ""
    roll: Amount = 0
    value: Amount = 0
    max: Amount = 0


class Loss(Record, frozen=True):
    """What one exchange cost a Reserve that release 0.1.0 rolled. That one counts as roll 0."""

    conflict: Name = ""
    points: Amount = 0


class ActiveConditionRow(Record, frozen=True):
    key: Key
    name: Phrase
    penalty: Number | None
    recovery: Phrase | None


class ConditionFigures(Record, frozen=True):
    statuses: Keys
    conditions: Annotated[tuple[ActiveConditionRow, ...], Meta(max_length=MOST_ROWS)]


class SheetWithConditions(Sheet, frozen=True):
    """Conditions are kept under the keys of their rows in the table."""

    tracks: ClassVar[tuple[str, ...]] = ()

    version: Literal[1] = 1
    conditions: Annotated[dict[Key, StoredCondition], Meta(max_length=MOST_ROWS)] = {}

    def active_conditions(self, rules: MoonlightSettings) -> dict[str, ActiveCondition]:
        return {
            key: active_condition(row, stored)
            for key, row in tables(rules).conditions.items()
            if row.track in self.tracks and (stored := self.conditions.get(key)) and stored.stage
        }

    def extra_icons(self) -> set[str]:
        """The icons that no condition stands for."""
        return set()

    def derive(self, settings: WorldSettings) -> ConditionFigures:
        active = self.active_conditions(settings.moonlight)
        shown = {now.name if now.name in CONDITIONS else "custom" for now in active.values()}
        rows = (
            ActiveConditionRow(
                key,
                named(now.name),
                now.penalty,
                None if now.recovery is None else rung_name(now.recovery),
            )
            for key, now in active.items()
        )
        icons = (f"ml_{icon}" for icon in ICONS if icon in shown | self.extra_icons())
        return ConditionFigures(tuple(icons), tuple(rows))


class VehicleSheet(SheetWithConditions, frozen=True, tag="epbridge.vehicle"):
    tracks = ("vehicle",)


class MoonlightSheet(SheetWithConditions, frozen=True, tag="epbridge.moonlight"):
    """An Ego in a Morph. `attempts` counts this scenario's calls on any reputation.

    The `reserve` belongs to the `conflict` of that UUID. What is left of it is in `reserves`, under
    the key `last_roll`.
    """

    tracks = ("ego", "morph")

    morph: Name = ""
    biological_brain: bool = True
    is_async: bool = False
    noticed: bool = False
    karma: Amount = 0
    credits: Credits = 0
    attempts: Amount = 0
    reserve: Reserve = Reserve()
    conflict: Name = ""
    reserves: Annotated[dict[Key, RolledReserve], Meta(max_length=MOST_ROWS)] = {}
    last_roll: Name = ""
    losses: Annotated[dict[Key, Loss], Meta(max_length=MOST_ROWS)] = {}
    skills: Annotated[dict[Key, MoonlightSkill], Meta(max_length=MOST_ROWS)] = {}
    traits: Annotated[dict[Key, MoonlightTrait], Meta(max_length=MOST_ROWS)] = {}
    reputations: Annotated[dict[Key, Network], Meta(max_length=MOST_ROWS)] = {}

    def extra_icons(self) -> set[str]:
        return {"noticed"} if self.noticed else set()

    def _lost_in(self, conflict: str) -> int:
        return sum(loss.points for loss in self.losses.values() if loss.conflict == conflict)

    def next_roll(self, conflict: str) -> int:
        """Only a first Reserve can be the one that release 0.1.0's `losses` were lost from."""
        rolled = any(each.conflict == conflict for each in self.reserves.values())
        return int(rolled or self._lost_in(conflict) > 0)

    @property
    def present_roll(self) -> str | None:
        """The key of the last Reserve rolled, or of the empty one if its conflict has closed."""
        own = {key: each for key, each in self.reserves.items() if each.conflict == self.conflict}
        closed = (key for key, each in own.items() if each.roll == CLOSED)
        return next(closed, self.last_roll if self.last_roll in own else None)

    @property
    def reserve_left(self) -> int:
        """The present roll's value. `reserves.mjs` works out the same for the token's bar.

        Release 0.1.0 kept no entry for a roll: its exchanges are in `losses`, and what was typed is
        the gap between `reserve.value` and `reserve.max`.
        """
        whole = RolledReserve(self.conflict, 0, self.reserve.max, self.reserve.max)
        rolled = self.reserves.get(self.present_roll or "", whole)
        left = rolled.value + self.reserve.value - self.reserve.max
        return max(0, min(left - (0 if rolled.roll else self._lost_in(self.conflict)), rolled.max))

    def lapsed(self) -> set[tuple[str, ...]]:
        """Old Reserves stay while there is room, since an undo can bring them back."""
        if len(self.reserves) + len(self.losses) < MOST_ROWS // 2:
            return set()
        return {
            *(("reserves", key) for key in self.reserves if key != self.present_roll),
            *(("losses", k) for k, loss in self.losses.items() if loss.conflict != self.conflict),
        }

    def has_skill(self, name: str) -> bool:
        return any(skill_key(each.name) == skill_key(name) for each in self.skills.values())

    def skill(self, name: str) -> MoonlightSkill:
        """A skill that the sheet does not list has no dice; of two alike, the better counts."""
        same = (each for each in self.skills.values() if skill_key(each.name) == skill_key(name))
        return max(same, key=lambda each: each.score, default=MoonlightSkill(name))
