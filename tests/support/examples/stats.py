"""The kind `stats`: the figures that a sheet derives."""

from typing import get_args

from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.core.skills import skill_total
from ep_rules.eclipse_phase.model.items import Morph, MorphKind
from ep_rules.eclipse_phase.model.tables import HIGHEST_APTITUDE, Aptitude
from ep_rules.eclipse_phase.sheet.derived import CharacterSheet
from ep_rules.world_settings import WorldSettings

_KEYS = {
    "initiative": "init",
    "wound_threshold": "wt",
    "death_rating": "dr",
    "lucidity": "luc",
    "trauma_threshold": "tt",
    "insanity_rating": "ir",
    "damage_bonus": "db",
    "speed": "speed",
}


class Inputs(Record, frozen=True):
    COG: Amount = 0
    COO: Amount = 0
    INT: Amount = 0
    REF: Amount = 0
    SAV: Amount = 0
    SOM: Amount = 0
    WIL: Amount = 0
    DUR: Amount = 0
    morph_type: MorphKind = "biomorph"
    psi: bool = False
    aptitude: Amount = 0
    aptitude_max: Amount = HIGHEST_APTITUDE


class Rolls(Record, frozen=True):
    pass


def run(inputs, _rolls, profile_name):
    morph = Morph(kind=inputs.morph_type, durability=inputs.DUR, aptitude_max=inputs.aptitude_max)
    aptitudes = {name: getattr(inputs, name) for name in get_args(Aptitude)}
    sheet = CharacterSheet(aptitudes=aptitudes, psi=inputs.psi, items={"morph": morph})
    totals = _totals(sheet, profile_name)
    # The unnamed `aptitude` is played by COG, and its skills by Research.
    sleeved = replace(sheet, aptitudes={"COG": inputs.aptitude})
    inside, outside = (skill_total(s, "research") for s in (sleeved, replace(sleeved, items={})))
    return {
        **{short: totals[key] for key, short in _KEYS.items() if key in totals},
        "aptitude": _totals(sleeved, profile_name)["COG"],
        "skill_shift": inside.figure.value - outside.figure.value,
    }


def _totals(sheet, profile_name):
    return {total.key: total.value for total in sheet.derive(WorldSettings(profile_name)).totals}
