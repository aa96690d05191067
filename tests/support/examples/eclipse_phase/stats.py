"""The kind `stats`: the figures that a sheet shows. It is the one kind that has no action."""

from typing import get_args

from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.model.items import Morph, MorphKind
from ep_rules.eclipse_phase.model.tables import HIGHEST_APTITUDE, Aptitude
from ep_rules.eclipse_phase.sheet.derived import CharacterSheet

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


class StatsExample(Record, frozen=True):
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

    def play(self, _rolls, settings):
        morph = Morph("", self.morph_type, max(1, self.DUR), self.aptitude_max)
        aptitudes = {name: getattr(self, name) for name in get_args(Aptitude)}
        sheet = CharacterSheet(aptitudes=aptitudes, psi=self.psi, items={"morph": morph})
        # The unnamed `aptitude` is played by COG, and its skills by Research.
        sleeved = replace(sheet, aptitudes={"COG": self.aptitude})
        totals, inside, outside = (
            _shown(each, settings) for each in (sheet, sleeved, replace(sleeved, items={}))
        )
        return {
            **{short: totals[key] for key, short in _KEYS.items() if key in totals},
            "aptitude": inside["COG"],
            "skill_shift": inside["research"] - outside["research"],
        }


def _shown(sheet, settings):
    derived = sheet.derive(settings)
    return {row.key: row.value for row in (*derived.totals, *derived.skills)}
