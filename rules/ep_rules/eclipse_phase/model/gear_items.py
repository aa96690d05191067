"""Implants, traits, drugs, sleights and plain gear: Items that may carry modifiers."""

from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.bounds import Key, Name, Record

from .tables import Aptitude

GearKind = Literal["gear", "implant", "trait", "drug", "sleight"]
AptitudeBonus = Annotated[int, Meta(ge=-40, le=40)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]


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
