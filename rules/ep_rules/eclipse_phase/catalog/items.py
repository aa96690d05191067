"""The catalogue's weapons, armour and ammunition, as Items and as figures."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from ..model.character import Armor
from ..model.items import BLAST_FALLOFF, FIRE_MODES, MunitionSize, Weapon
from ..model.tables import Profile, load

Entry = dict[str, Any]

BOOK = load("../catalog/data/catalog.json", Entry)
RANGE_FIELDS = ("short_m", "medium_m", "long_m", "extreme_m")
_LONG_WEAPONS = ("diamond-axe", "monofilament-sword", "club", "extendable-baton", "chain")
_STACKING = {"armor-vest": "vest", "armor-clothing": "clothing"}
_GRENADES: tuple[MunitionSize, ...] = ("standard-grenade", "minigrenade")
USUAL_WARHEAD = "high-explosive"
GRENADES_IN_A_PACK = 10


class Ammunition(msgspec.Struct, frozen=True):
    """EP-FIRE-9."""

    id: str
    ap: int
    dv: str | None
    smart: bool
    railgun: bool = False
    combinable: bool = True
    dv_factor: float = 1
    armor_factor: int = 1
    effects: tuple[str, ...] = ()
    requires: str | None = None
    attack_modifier: int = 0
    ignores_range_modifiers: bool = False


class Size(msgspec.Struct, frozen=True):
    """EP-AREA-6 and EP-RNG-1."""

    id: MunitionSize
    dv_add: str | None
    dv_factor: int
    radius_factor: float
    min_range_m: int = 0
    range_m: tuple[float, ...] = ()
    range_som_factors: tuple[float, ...] = ()


AMMUNITION = {a.id: a for a in msgspec.convert(BOOK["ammunition"], list[Ammunition])}
SIZES = {size.id: size for size in msgspec.convert(BOOK["munition_sizes"], list[Size])}


def _warhead(entry: Entry) -> Entry:
    return {
        "dv": entry["dv"] or "",
        "ap": entry["ap"],
        "armor_type": entry["armor_type"] or "energy",
        "area": entry["area"],
        "radius_m": entry["radius_m"] or 0,
        "falloff": entry.get("falloff_per_m", BLAST_FALLOFF),
        "doubles_armor": entry.get("armor_factor") == 2,
        "special": "special" in entry or "effects" in entry,
    }


WARHEADS = {e["id"]: _warhead(e) for e in BOOK["explosives"] if "placed_charge" not in e}


def _weapon(entry: Entry) -> Weapon:
    kind = entry["category"]
    if kind == "improvised":
        kind = "exotic" if entry["skill"] == "exotic-ranged-weapon" else "melee"
    effects, special = set(entry.get("effects", ())), entry.get("special", {})
    ranges = entry.get("range_m") or (0, 0, 0, 0)
    figures = dict(zip(RANGE_FIELDS, ranges, strict=True)) | {
        "model": entry["id"],
        "kind": kind,
        "skill": entry["skill"],
        "dv": entry["dv"] or "",
        "ap": entry["ap"] or 0,
        "armor_type": entry["armor_type"] or "kinetic",
        "modes": {mode: mode in (entry.get("modes") or ()) for mode in FIRE_MODES},
        "capacity": entry.get("ammo") or 0,
        "area": entry.get("area", "none"),
        "reach": entry["id"] in _LONG_WEAPONS,
        "shock": "shock" in effects,
        "ignites": "ignites_on_mos" in special,
        "special": bool(effects - {"shock"}) or "resist" in special,
    }
    if kind == "exotic" and not any(ranges):  # A tool that the book gives no range for.
        figures |= dict.fromkeys(RANGE_FIELDS, 2)
    flags = {key: entry.get(key, False) for key in ("add_db", "two_handed", "smartlink", "pulsed")}
    return msgspec.convert(figures | flags, Weapon)


def _armor(entry: Entry) -> Armor:
    stacking = _STACKING.get(entry["id"]) or entry["stacking"].replace("mod", "free")
    figures = {key: entry[key] for key in ("energy", "kinetic")}
    return msgspec.convert(figures | {"model": entry["id"], "stacking": stacking}, Armor)


def listing() -> Iterator[tuple[str, dict[str, str], Weapon | Armor]]:
    """Everything that a sheet can add: an id, its name in each language, and its figures."""
    sizes = {size["id"]: size for size in BOOK["munition_sizes"]}

    def names(entry: Entry, detail: Entry | None = None) -> dict[str, str]:
        return {
            language: entry[key] + (f" ({detail[key].lower()})" if detail else "")
            for language, key in (("en", "name_en"), ("fr", "name_fr"))
        }

    for entry in BOOK["weapons"]:
        if entry["category"] != "seeker":
            yield entry["id"], names(entry), _weapon(entry)
        for size, capacity in entry.get("ammo_by_size", {}).items():
            loaded = replace(_weapon(entry), size=size, capacity=capacity)
            loaded = replace(loaded, **WARHEADS[USUAL_WARHEAD])
            yield f"{entry['id']}-{size}", names(entry, sizes[size]), loaded
    for entry in BOOK["explosives"]:
        for size in _GRENADES:
            if entry["id"] in WARHEADS and "seeker_only" not in entry:
                key = f"{entry['id']}-{size}"
                pack = Weapon("", key, "grenade", "throwing-weapons", size=size)
                pack = replace(pack, capacity=GRENADES_IN_A_PACK, **WARHEADS[entry["id"]])
                yield key, names(entry, sizes[size]), pack
    for entry in BOOK["armor"]:
        yield entry["id"], names(entry), _armor(entry)


UNARMED = next(_weapon(entry) for entry in BOOK["weapons"] if entry["id"] == "unarmed")


@cache
def _errata() -> dict[str, tuple[Weapon | Armor, Weapon | Armor]]:
    """Each item that the errata change, as first printed and as revised."""
    return {
        entry["id"]: (build(entry), build(entry | entry["overrides"]["core-3"]))
        for section, build in (("weapons", _weapon), ("armor", _armor))
        for entry in BOOK[section]
        if "overrides" in entry
    }


def as_printed(item: Weapon | Armor, profile: Profile) -> Weapon | Armor:
    """EP-PROF-1: the errata replace each of the catalogue's figures that nobody has typed over."""
    if not profile.revised_gear:
        return item
    first, revised = _errata().get(item.model, (None, None))
    if type(first) is not type(item):
        return item
    kept = (name for name in item.__struct_fields__ if getattr(item, name) == getattr(first, name))
    return replace(item, **{name: getattr(revised, name) for name in kept})
