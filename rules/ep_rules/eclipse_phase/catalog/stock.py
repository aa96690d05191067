"""The catalogue's morphs, and its implants, traits, drugs and plain gear, as Items."""

from collections.abc import Iterator

import msgspec

from ep_rules.bounds import LONGEST_NAME

from ..model.character import Morph
from ..model.gear_items import GearItem
from ..model.tables import load
from .items import BOOK, Entry


def _morph(entry: Entry) -> Morph:
    built = entry | entry.get("with_standard_implants", {})
    walk, run = next(iter(entry.get("movement", {}).values()), (4, 20))
    return Morph(
        kind=entry["type"],
        durability=built["dur"] or 1,
        aptitude_max=entry["aptitude_max"],
        bonuses=built["aptitude_bonuses"],
        speed_bonus=0 if entry["type"] == "infomorph" else entry["speed"] - 1,
        energy=entry["armor"]["energy"],
        kinetic=entry["armor"]["kinetic"],
        walk_m=walk,
        run_m=run,
        model=entry["id"],
    )


MORPH_NAMES = {e["id"]: (e["name_en"], e["name_fr"]) for e in BOOK["morphs"]}
_BY_NAME = {name.casefold(): key for key, names in MORPH_NAMES.items() for name in (key, *names)}


def morph_type(morph: Morph) -> str:
    """Its id in the catalogue, which its name may give away, or else that name."""
    name = morph.name.strip().casefold()[:LONGEST_NAME]
    return morph.model or _BY_NAME.get(name, name)


def listing() -> Iterator[tuple[str, dict[str, str], Morph | GearItem]]:
    """An id, its name in each language, and its figures."""
    charges = [entry for entry in BOOK["explosives"] if "placed_charge" in entry]
    for entry in (
        *BOOK["morphs"],
        *load("../catalog/data/gear.json", list[Entry]),
        *BOOK["ammunition"],
        *charges,
    ):
        names = {"en": entry["name_en"], "fr": entry["name_fr"]}
        if "dur" in entry:
            yield entry["id"], names, _morph(entry)
        else:
            figures = entry.get("figures", {}) | {"model": entry["id"]}
            yield entry["id"], names, msgspec.convert(figures, GearItem)
