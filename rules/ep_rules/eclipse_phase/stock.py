"""The catalogue's morphs, and its implants, traits, drugs and plain gear, as Items."""

from collections.abc import Iterator
from typing import Any

import msgspec

from .assets import Asset
from .character import Morph
from .tables import DATA

Entry = dict[str, Any]

_BOOK: Entry = msgspec.json.decode((DATA / "catalog.json").read_bytes())
_ASSETS: list[Entry] = msgspec.json.decode((DATA / "assets.json").read_bytes())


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
    )


def listing() -> Iterator[tuple[str, dict[str, str], Morph | Asset]]:
    """An id, its name in each language, and its figures."""
    charges = [entry for entry in _BOOK["explosives"] if "placed_charge" in entry]
    for entry in (*_BOOK["morphs"], *_ASSETS, *_BOOK["ammunition"], *charges):
        names = {"en": entry["name_en"], "fr": entry["name_fr"]}
        if "dur" in entry:
            yield entry["id"], names, _morph(entry)
        else:
            figures = entry.get("figures", {}) | {"model": entry["id"]}
            yield entry["id"], names, msgspec.convert(figures, Asset)
