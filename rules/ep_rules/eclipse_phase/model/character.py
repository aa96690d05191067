"""A character as Foundry stores it: the ego, its morphs and armour, and what play has done."""

from collections.abc import Callable, Mapping
from functools import cached_property, wraps
from typing import Annotated, Any, Literal, Self, TypeVar, cast

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.action import Actor, Sheet
from ep_rules.bounds import Amount, Key, Name, Record

from .conditions import Condition, ConditionKind
from .durations import Seconds
from .items import Armor, Gear, GearItem, Morph, Weapon
from .ongoing import MOST_ONGOING, Intrusion, Ongoing, OngoingKind
from .tables import HIGHEST_APTITUDE, Aptitude, AptitudeScore, Rating

HIGHEST_REP = 99
MOST_MOXIE = 20
MOST_SKILLS = 500
MOST_ITEMS = 500
MOST_CONDITIONS = 1000
# So many entries of each kind stay stored once they are over. Time goes on passing for them, in
# case the card that ended them is undone.
LAPSED_KEPT = 10

Reputation = Annotated[int, Meta(ge=0, le=HIGHEST_REP)]
MoxiePoints = Annotated[int, Meta(ge=0, le=MOST_MOXIE)]

Turn = Annotated[int, Meta(ge=0, le=1_000_000)]
Phase = Annotated[int, Meta(ge=0, le=4)]

Network = Literal["at", "c", "e", "f", "g", "i", "r"]
Origin = Literal["human", "uplift", "agi"]
Care = Literal[
    "own", "none", "biomods", "medichines", "nanobandage", "spray", "vat", "vat_limb", "vat_remains"
]
FigureName = Literal[
    "durability",
    "wound_threshold",
    "death_rating",
    "energy_armor",
    "kinetic_armor",
    "lucidity",
    "trauma_threshold",
    "insanity_rating",
    "initiative",
    "speed",
    "damage_bonus",
    "running_jump",
    "standing_jump",
]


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
    """`rested` and `in_vat` are the seconds towards the next recovery. With its `own` care, a body
    heals by its implants.

    First aid (EP-HEAL-1) can treat each of the `injuries`, the latest `injured_for` seconds old,
    and whatever damage and wounds have been typed in beyond the `settled` ones.
    """

    damage: Amount = 0
    wounds: Amount = 0
    care: Care = "own"
    rested: Seconds = 0
    in_vat: Seconds = 0
    injuries: Amount = 0
    injured_for: Seconds = 0
    settled: Amount = 0


class Initiative(Record, frozen=True):
    """The last roll. Its `serial` tells a tracker that a new one has been made."""

    combat: Key | None = None
    turn: Turn = 0
    roll: Annotated[int, Meta(ge=0, le=99)] = 0
    ambushed: bool = False
    serial: Turn = 0


class PhaseRef(Record, frozen=True):
    """One Action Phase of one fight."""

    combat: Key | None = None
    turn: Turn = 0
    phase: Phase = 0


class Character(Sheet, frozen=True, dict=True):
    """It never changes, so it keeps what has been worked out about it. A copy starts afresh."""

    version: Literal[1] = 1
    aptitudes: Annotated[dict[Aptitude, AptitudeScore], Meta(max_length=7)] = {}
    skills: Annotated[dict[Key, Skill], Meta(max_length=MOST_SKILLS)] = {}
    moxie: Moxie = Moxie()
    stress: Amount = 0
    traumas: Amount = 0
    calm_for: Seconds = 0
    hardening: Annotated[dict[Key, Amount], Meta(max_length=MOST_ITEMS)] = {}
    origin: Origin = "human"
    birth_morph: Name = ""
    rep: Annotated[dict[Network, Reputation], Meta(max_length=7)] = {}
    psi: bool = False
    simple_ai: bool = False
    ambidextrous: bool = False
    initiative: Initiative = Initiative()
    first_in: PhaseRef = PhaseRef()
    morph: Key | None = None
    bodies: Annotated[dict[Key, Body], Meta(max_length=MOST_ITEMS)] = {}
    gear: Annotated[dict[Key, Gear], Meta(max_length=MOST_ITEMS)] = {}
    conditions: Annotated[dict[Key, Condition], Meta(max_length=MOST_CONDITIONS)] = {}
    lasting: Annotated[dict[Key, Ongoing], Meta(max_length=MOST_ONGOING)] = {}
    intrusions: Annotated[dict[Key, Intrusion], Meta(max_length=MOST_ITEMS)] = {}
    overrides: Annotated[dict[Aptitude | FigureName, Amount | None], Meta(max_length=40)] = {}
    items: Annotated[dict[Key, Morph | Armor | Weapon | GearItem], Meta(max_length=MOST_ITEMS)] = {}

    @cached_property
    def cache(self) -> dict[tuple[object, ...], Any]:
        return {}

    @cached_property
    def morph_id(self) -> str | None:
        """The chosen morph, or the first one if the chosen one has been deleted."""
        if self.morph is not None and isinstance(self.items.get(self.morph), Morph):
            return self.morph
        return next((key for key, item in self.items.items() if isinstance(item, Morph)), None)

    @cached_property
    def sleeve(self) -> Morph:
        """An ego with no morph runs as an infomorph."""
        item = self.items.get(self.morph_id or "")
        return item if isinstance(item, Morph) else _BODILESS

    @cached_property
    def body(self) -> Body:
        return self.bodies.get(self.morph_id or "", Body())

    @cached_property
    def worn(self) -> tuple[Armor, ...]:
        return tuple(
            item
            for key, item in self.items.items()
            if isinstance(item, Armor) and self.gear_of(key).in_use and self._is_here(key)
        )

    @cached_property
    def active_gear(self) -> tuple[GearItem, ...]:
        """Those that are switched on, and are not part of another of this ego's morphs.

        A sleight is also on while a use of it lasts, and needs a living brain (EP-PSI-1).
        """
        in_effect = {entry.what for entry in self.ongoing("sleight").values()}
        alive = self.sleeve.is_organic
        return tuple(
            item
            for key, item in self.items.items()
            if isinstance(item, GearItem)
            and (self.gear_of(key).in_use or item.model in in_effect)
            and self._is_here(key)
            and (alive or item.kind != "sleight")
            and (item.morph not in self.items or item.morph == self.morph_id)
        )

    @cached_property
    def active_conditions(self) -> Mapping[str, Condition]:
        """The conditions that hold now, in this body."""
        return {
            key: entry
            for key, entry in self.conditions.items()
            if entry.morph in (None, self.morph_id) and not entry.lapsed
        }

    @cached_property
    def condition_kinds(self) -> frozenset[ConditionKind]:
        return frozenset(entry.kind for entry in self.active_conditions.values())

    def gear_of(self, key: str) -> Gear:
        """With no record, an Item is in use, unless it is a temporary one."""
        if key in self.gear:
            return self.gear[key]
        item = self.items.get(key)
        return Gear(in_use=not (isinstance(item, GearItem) and item.temporary))

    def _is_here(self, key: str) -> bool:
        home = self.gear[key].morph if key in self.gear else None
        return home not in self.items or home == self.morph_id

    def has(self, model: str) -> bool:
        return any(item.model == model for item in self.active_gear)

    def trait_level(self, trait: str) -> int:
        """The highest of a trait whose levels are Items of their own, or 0."""
        return next((level for level in (3, 2, 1) if self.has(f"{trait}-level-{level}")), 0)

    @property
    def psi_level(self) -> int:
        """EP-PSI-1. A psi user whose trait is not among their Items may use any sleight."""
        return self.trait_level("psi") or (2 if self.psi else 0)

    def ongoing(self, *kinds: OngoingKind) -> dict[str, Ongoing]:
        """What still lasts in this body, oldest first: of these kinds, or else of all."""
        return {
            key: entry
            for key, entry in self.ongoing_with_lapsed(*kinds).items()
            if not entry.lapsed
        }

    def ongoing_with_lapsed(self, *kinds: OngoingKind) -> dict[str, Ongoing]:
        """As `ongoing`, with the entries that are over.

        A card that ends a kind of entry ends those too, in case what ended them is undone.
        """
        return {
            key: entry
            for key, entry in self.lasting.items()
            if (entry.kind in kinds or not kinds) and entry.morph in (None, self.morph_id)
        }

    def sheet_at_apply(self, now: Self) -> Self:
        """A blow lands on the body that it struck, even if the ego has since left it."""
        if self.morph_id == now.morph_id:
            return now
        return replace(now, morph=self.morph_id) if self.morph_id in now.items else self

    def lapsed(self) -> set[tuple[str, ...]]:
        over = (
            [("conditions", key) for key, entry in self.conditions.items() if entry.lapsed],
            [("lasting", key) for key, entry in self.lasting.items() if entry.lapsed],
            [("intrusions", key) for key, entry in self.intrusions.items() if entry.ended],
        )
        return {path for paths in over for path in paths[:-LAPSED_KEPT]}


_BODILESS = Morph(kind="infomorph", aptitude_max=HIGHEST_APTITUDE)

Function = TypeVar("Function", bound=Callable[..., object])


def cached_on_character(function: Function) -> Function:
    """For a function of a character and of positional keys, whose result cannot be changed."""

    @wraps(function)
    def cached(character: Character, *keys: object) -> object:
        cache, key = character.cache, (function, keys)
        if key not in cache:
            cache[key] = function(character, *keys)
        return cache[key]

    return cast(Function, cached)


def character_of(actor: Actor) -> Character:
    # The bridge has already refused any actor of another game.
    assert isinstance(actor.sheet, Character)
    return actor.sheet
