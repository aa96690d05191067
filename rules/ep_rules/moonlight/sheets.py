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
from .tables import CONDITIONS, SKILLS, tables

ICONS = (*CONDITIONS, "custom", "noticed")
# The `RolledReserve.roll` of the empty Reserve that closing a conflict leaves.
CLOSED = 2


class MoonlightSkill(Record, frozen=True):
    name: Name = ""
    score: Score = 0


# A new character lists the book's skills, with no dice in any.
STARTING_SKILLS = {name: MoonlightSkill(name) for name in SKILLS}


class MoonlightTrait(Record, frozen=True):
    """A trait of the Ego or the Morph. `uses` counts the times it has helped in this scene.

    A player can mark it as `readied` for the character's next pool, since someone else may roll
    that pool, as in an opposed test.
    """

    name: Name = ""
    of: Literal["ego", "morph"] = "ego"
    level: Score = 1
    uses: Amount = 0
    readied: Literal["idle", "helps", "hinders"] = "idle"


class Network(Record, frozen=True):
    """A reputation: its `score` in dice, and its separate intermediate level (ML-REP-10)."""

    name: Name = ""
    score: Score = 0
    intermediate: Signed = 0


class Reserve(Record, frozen=True):
    """The size of the current Reserve. Exchanges leave it alone: see `reserve_left`."""

    value: Amount = 0
    max: Amount = 0


class RolledReserve(Record, frozen=True):
    """One Reserve that was rolled, and what is left of it.

    Each has its own entry, so that undoing a card cannot move a loss from one Reserve to another.
    `roll` is 0 for a character's first Reserve in a conflict, 1 for any later one, and `CLOSED` for
    the empty one that closing the conflict leaves.
    """

    conflict: Name = ""
    roll: Amount = 0
    value: Amount = 0
    max: Amount = 0


class Loss(Record, frozen=True):
    """The points that one exchange took from a Reserve rolled by release 0.1.0."""

    conflict: Name = ""
    points: Amount = 0


class ActiveConditionRow(Record, frozen=True):
    """A condition as the sheet lists it. `recovery` is the difficulty's name."""

    key: Key
    name: Phrase
    penalty: Number | None
    recovery: Phrase | None


class ConditionFigures(Record, frozen=True):
    """The derived values of a character or a vehicle: token icons, and conditions."""

    statuses: Keys
    conditions: Annotated[tuple[ActiveConditionRow, ...], Meta(max_length=MOST_ROWS)]


class SheetWithConditions(Sheet, frozen=True):
    """What characters and vehicles share: conditions, by the key of their row in the table.

    `tracks` names the tables of conditions that apply to this type of sheet.
    """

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
        """Return the token icons to show besides those of conditions."""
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
    """A character: an Ego in a Morph.

    `attempts` counts the uses of any reputation in this scenario. `conflict` is the UUID of the
    last conflict joined, and `last_roll` is the key in `reserves` of the Reserve rolled for it.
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
        """Return the `RolledReserve.roll` of a new Reserve: 0 if it is their first here, or 1.

        The difference matters because `losses` count only against a first Reserve.
        """
        rolled = any(each.conflict == conflict for each in self.reserves.values())
        return int(rolled or self._lost_in(conflict) > 0)

    @property
    def present_roll(self) -> str | None:
        """The key in `reserves` of the current Reserve: the empty one once its conflict closes."""
        own = {key: each for key, each in self.reserves.items() if each.conflict == self.conflict}
        closed = (key for key, each in own.items() if each.roll == CLOSED)
        return next(closed, self.last_roll if self.last_roll in own else None)

    @property
    def reserve_left(self) -> int:
        """The points left in the current Reserve. The token's bar shows the same number.

        Release 0.1.0 stored no entry for a Reserve. Its exchanges are in `losses`, and any edit by
        hand is the difference between `reserve.value` and `reserve.max`.
        """
        whole = RolledReserve(self.conflict, 0, self.reserve.max, self.reserve.max)
        rolled = self.reserves.get(self.present_roll or "", whole)
        left = rolled.value + self.reserve.value - self.reserve.max
        return max(0, min(left - (0 if rolled.roll else self._lost_in(self.conflict)), rolled.max))

    def lapsed(self) -> set[tuple[str, ...]]:
        """Let old Reserves be deleted only when space is short, since an undo can need them."""
        if len(self.reserves) + len(self.losses) < MOST_ROWS // 2:
            return set()
        return {
            *(("reserves", key) for key in self.reserves if key != self.present_roll),
            *(("losses", k) for k, loss in self.losses.items() if loss.conflict != self.conflict),
        }

    def has_skill(self, name: str) -> bool:
        return any(skill_key(each.name) == skill_key(name) for each in self.skills.values())

    def skill(self, name: str) -> MoonlightSkill:
        """Return the best skill of this name, or one with no dice if the sheet has none."""
        same = (each for each in self.skills.values() if skill_key(each.name) == skill_key(name))
        return max(same, key=lambda each: each.score, default=MoonlightSkill(name))
