"""Applies the third printing's changes to weapons and armour (EP-PROF-1)."""

from functools import cache
from typing import TypeVar

from msgspec.structs import asdict, replace

from ..model.items import Armor, Weapon
from ..model.tables import Profile
from .items import armor_item, weapon_item
from .load import ARMOR, WEAPONS
from .schema import ArmorEntry, WeaponEntry

E = TypeVar("E", WeaponEntry, ArmorEntry)


def _revised(entry: E) -> E:
    figures = asdict(entry.overrides["core-3"])
    return replace(entry, **{name: value for name, value in figures.items() if value is not None})


@cache
def _errata() -> dict[str, tuple[Weapon | Armor, Weapon | Armor]]:
    """Each Item that the errata change, as first printed and as revised."""
    weapons = (entry for entry in WEAPONS.values() if entry.overrides)
    armor = (entry for entry in ARMOR.values() if entry.overrides)
    return {
        **{entry.id: (weapon_item(entry), weapon_item(_revised(entry))) for entry in weapons},
        **{entry.id: (armor_item(entry), armor_item(_revised(entry))) for entry in armor},
    }


def as_printed(item: Weapon | Armor, profile: Profile) -> Weapon | Armor:
    """Return the Item with this printing's figures, keeping any figure that a user has edited."""
    if not profile.revised_gear:
        return item
    first, revised = _errata().get(item.model, (None, None))
    if type(first) is not type(item):
        return item
    kept = (name for name in item.__struct_fields__ if getattr(item, name) == getattr(first, name))
    return replace(item, **{name: getattr(revised, name) for name in kept})
