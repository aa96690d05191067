"""A character as Foundry stores it: the ego, its morphs and armour, and what play has done."""

from typing import Annotated, Literal

from msgspec import Meta

from ..action import Sheet
from ..bounds import Amount, Key, Name, Record
from .assets import AptitudeBonus, Asset
from .conditions import Condition, ConditionKind
from .gear import Gear, Weapon
from .tables import Aptitude

MOST_SKILLS = 500
MOST_ITEMS = 500
MOST_CONDITIONS = 1000

AptitudeScore = Annotated[int, Meta(ge=0, le=40)]
Reputation = Annotated[int, Meta(ge=0, le=99)]
Rating = Annotated[int, Meta(ge=0, le=999)]
MoxiePoints = Annotated[int, Meta(ge=0, le=20)]

Turn = Annotated[int, Meta(ge=0, le=1_000_000)]
Phase = Annotated[int, Meta(ge=0, le=4)]

MorphKind = Literal["biomorph", "pod", "synthmorph", "bot", "infomorph"]
Network = Literal["at", "c", "e", "f", "g", "i", "r"]
Stacking = Literal["layer", "clothing", "vest", "free", "exclusive", "shell"]
FigureName = Literal[
    "durability",
    "wound_threshold",
    "death_rating",
    "lucidity",
    "trauma_threshold",
    "insanity_rating",
    "initiative",
    "speed",
    "damage_bonus",
    "energy_armor",
    "kinetic_armor",
    "running_jump",
    "standing_jump",
]


class Morph(Record, frozen=True, tag="epbridge.morph"):
    """A body. A `bot` is any robot or vehicle: a synthmorph that crashes instead of falling."""

    name: Name = ""
    kind: MorphKind = "biomorph"
    durability: Annotated[int, Meta(ge=1, le=999)] = 30
    aptitude_max: AptitudeScore = 30
    bonuses: Annotated[dict[Aptitude, AptitudeBonus], Meta(max_length=7)] = {}
    speed_bonus: Annotated[int, Meta(ge=0, le=3)] = 0
    wounds_ignored: Annotated[int, Meta(ge=0, le=9)] = 0
    energy: Rating = 0
    kinetic: Rating = 0
    walk_m: Rating = 4
    run_m: Rating = 20


class Armor(Record, frozen=True, tag="epbridge.armor"):
    name: Name = ""
    energy: Rating = 0
    kinetic: Rating = 0
    stacking: Stacking = "layer"
    model: Name = ""


class Skill(Record, frozen=True):
    """Stored under the book's id, or `id_anything` for a field, or `custom_anything`."""

    points: Annotated[int, Meta(ge=0, le=99)] = 0
    field: Name = ""
    aptitude: Aptitude | None = None
    specialization: Name = ""
    native: bool = False
    override: Rating | None = None


class Moxie(Record, frozen=True):
    value: MoxiePoints = 1
    max: MoxiePoints = 1


class Body(Record, frozen=True):
    damage: Amount = 0
    wounds: Amount = 0


class Initiative(Record, frozen=True):
    """The last roll. Its `serial` tells a tracker that a new one has been made."""

    combat: Key | None = None
    turn: Turn = 0
    roll: Annotated[int, Meta(ge=0, le=99)] = 0
    ambushed: bool = False
    serial: Turn = 0


class Chance(Record, frozen=True):
    """One Action Phase of one fight."""

    combat: Key | None = None
    turn: Turn = 0
    phase: Phase = 0


class Character(Sheet, frozen=True):
    version: Literal[1] = 1
    aptitudes: Annotated[dict[Aptitude, AptitudeScore], Meta(max_length=7)] = {}
    skills: Annotated[dict[Key, Skill], Meta(max_length=MOST_SKILLS)] = {}
    moxie: Moxie = Moxie()
    stress: Amount = 0
    traumas: Amount = 0
    rep: Annotated[dict[Network, Reputation], Meta(max_length=7)] = {}
    psi: bool = False
    simple_ai: bool = False
    ambidextrous: bool = False
    initiative: Initiative = Initiative()
    first_in: Chance = Chance()
    morph: Key | None = None
    bodies: Annotated[dict[Key, Body], Meta(max_length=MOST_ITEMS)] = {}
    gear: Annotated[dict[Key, Gear], Meta(max_length=MOST_ITEMS)] = {}
    conditions: Annotated[dict[Key, Condition], Meta(max_length=MOST_CONDITIONS)] = {}
    overrides: Annotated[dict[Aptitude | FigureName, Amount | None], Meta(max_length=40)] = {}
    items: Annotated[dict[Key, Morph | Armor | Weapon | Asset], Meta(max_length=MOST_ITEMS)] = {}

    @property
    def morph_id(self) -> str | None:
        """The chosen morph, or the first one if the chosen one has been deleted."""
        if self.morph is not None and isinstance(self.items.get(self.morph), Morph):
            return self.morph
        return next((key for key, item in self.items.items() if isinstance(item, Morph)), None)

    @property
    def sleeve(self) -> Morph:
        """An ego with no morph runs as an infomorph."""
        item = self.items.get(self.morph_id or "")
        return item if isinstance(item, Morph) else _BODILESS

    @property
    def body(self) -> Body:
        return self.bodies.get(self.morph_id or "", Body())

    @property
    def worn(self) -> tuple[Armor, ...]:
        return tuple(
            item
            for key, item in self.items.items()
            if isinstance(item, Armor) and self.gear.get(key, Gear()).in_use
        )

    @property
    def assets(self) -> tuple[Asset, ...]:
        """Those that are switched on, and are not part of another of this ego's morphs."""
        return tuple(
            item
            for key, item in self.items.items()
            if isinstance(item, Asset)
            and self.gear.get(key, Gear(in_use=not item.temporary)).in_use
            and (item.morph not in self.items or item.morph == self.morph_id)
        )

    @property
    def active(self) -> dict[str, Condition]:
        """The conditions that hold now, in this body."""
        return {
            key: entry
            for key, entry in self.conditions.items()
            if entry.morph in (None, self.morph_id) and not entry.lapsed
        }

    @property
    def suffers(self) -> set[ConditionKind]:
        return {entry.kind for entry in self.active.values()}

    def lapsed(self) -> set[tuple[str, ...]]:
        return {("conditions", key) for key, entry in self.conditions.items() if entry.lapsed}


_BODILESS = Morph(kind="infomorph", aptitude_max=40)
