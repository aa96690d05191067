"""The four types of Item (morph, armour, weapon and gear), and an owner's notes on each Item."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from ep_rules.bounds import Adjustment, Amount, Key, Name, Record

from .tables import Aptitude, AptitudeScore, Rating

MorphKind = Literal["biomorph", "pod", "synthmorph", "bot", "infomorph"]
Stacking = Literal["layer", "clothing", "vest", "free", "exclusive", "shell"]
GearKind = Literal["gear", "implant", "trait", "drug", "sleight"]
AptitudeBonus = Annotated[int, Meta(ge=-40, le=40)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
ArmorType = Literal["energy", "kinetic"]
WeaponKind = Literal["melee", "firearm", "railgun", "beam", "spray", "exotic", "seeker", "grenade"]
FireMode = Literal["SS", "SA", "BF", "FA"]
Mode = Literal[FireMode, "suppress"]
Benefit = Literal["damage", "hit"]
Area = Literal["none", "cone", "blast", "uniform", "radius"]
MunitionSize = Literal[
    "standard-grenade", "minigrenade", "micromissile", "minimissile", "standard-missile"
]
Limit = Annotated[float, Meta(ge=0, le=99_999)]

BLAST_FALLOFF = 2  # EP-AREA-1
FIRE_MODES: tuple[FireMode, ...] = get_args(FireMode)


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
    model: Name = ""

    @property
    def is_organic(self) -> bool:
        return self.kind in ("biomorph", "pod")


class Armor(Record, frozen=True, tag="epbridge.armor"):
    name: Name = ""
    energy: Rating = 0
    kinetic: Rating = 0
    stacking: Stacking = "layer"
    model: Name = ""


class GearItem(Record, frozen=True, tag="epbridge.gear"):
    """One that names a `morph` counts only in that body. A `temporary` one starts switched off.

    Unlike a morph's own bonuses, its `aptitudes` may pass the morph's maximum (EP-STAT-2).
    """

    name: Name = ""
    model: Name = ""
    kind: GearKind = "gear"
    morph: Key | None = None
    temporary: bool = False
    aptitudes: Annotated[dict[Aptitude, AptitudeBonus], Meta(max_length=7)] = {}
    skill: Key | None = None
    skill_bonus: Bonus = 0
    speed: Annotated[int, Meta(ge=-3, le=3)] = 0
    initiative_steps: Annotated[int, Meta(ge=-9, le=9)] = 0
    durability: Bonus = 0
    energy: Annotated[int, Meta(ge=0, le=99)] = 0
    kinetic: Annotated[int, Meta(ge=0, le=99)] = 0
    wounds_ignored: Annotated[int, Meta(ge=0, le=9)] = 0


class Weapon(Record, frozen=True, tag="epbridge.weapon"):
    """`model` is its id in the catalogue. With no `capacity`, it needs no ammunition.

    Grenades and missiles take their range from `size`, which also scales the figures given here
    (EP-AREA-6). `special` marks an effect that the GM rules on.
    """

    name: Name = ""
    model: Name = ""
    kind: WeaponKind = "firearm"
    skill: Key = "kinetic-weapons"
    dv: Name = "2d10"
    ap: Adjustment = 0
    armor_type: ArmorType = "kinetic"
    modes: Annotated[dict[FireMode, bool], Meta(max_length=4)] = {}
    capacity: Amount = 0
    short_m: Limit = 10
    medium_m: Limit = 30
    long_m: Limit = 50
    extreme_m: Limit = 70
    area: Area = "none"
    radius_m: Limit = 0
    falloff: Annotated[int, Meta(ge=1, le=99)] = BLAST_FALLOFF
    size: MunitionSize = "standard-grenade"
    add_db: bool = False
    two_handed: bool = False
    mounted: bool = False
    gyromount: bool = False
    smartlink: bool = False
    laser_sight: bool = False
    reach: bool = False
    pulsed: bool = False
    shock: bool = False
    ignites: bool = False
    doubles_armor: bool = False
    special: bool = False


class WeaponSettings(Record, frozen=True):
    """How a weapon is being used, which holds from one attack to the next until it is changed."""

    mode: Mode | None = None
    benefit: Benefit = "damage"
    hold_beam: bool = False
    thrown: bool = False
    off_hand: bool = False
    one_hand: bool = False
    extra_weapons: Annotated[int, Meta(ge=0, le=3)] = 0
    specialization: bool = False
    remote: bool = False
    gravity: Annotated[float, Meta(ge=0, le=99)] = 1
    vacuum: bool = False


class Gear(Record, frozen=True):
    """`spent` counts the rounds fired since the last reload, so that a new weapon is full.

    `morph` is the body that it was left in, if it is an implant.
    """

    in_use: bool = True
    spent: Amount = 0
    ammo: Key | None = None
    smart_ammo: Key | None = None
    habit: WeaponSettings = WeaponSettings()
    morph: Key | None = None
