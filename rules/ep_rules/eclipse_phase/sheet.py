"""The figures that a character's sheet and tokens show."""

from typing import Annotated, get_args

from msgspec import Meta

from ..action import Actor, Table
from ..bounds import Key, Number, Record
from ..report import Terms
from . import figures
from .armor import armor_rating
from .character import MOST_SKILLS, Character, FigureName
from .figures import Figure
from .skills import skill_total
from .statuses import Status, statuses
from .tables import PROFILES, SKILLS, Aptitude
from .targets import standing_penalties


class Gauge(Record, frozen=True):
    """What is left, since Foundry draws a bar as value over max. It can fall below zero."""

    value: Number
    max: Number


class Total(Record, frozen=True):
    key: Aptitude | FigureName
    value: Number
    terms: Terms


class SkillRow(Record, frozen=True):
    """Only a learned skill has terms: any other is just its aptitude."""

    key: Key
    value: Number
    aptitude: Aptitude
    usable: bool
    terms: Terms


class Derived(Record, frozen=True):
    health: Gauge
    lucidity: Gauge
    statuses: Annotated[tuple[Status, ...], Meta(max_length=20)]
    penalties: Terms
    totals: Annotated[tuple[Total, ...], Meta(max_length=40)]
    skills: Annotated[tuple[SkillRow, ...], Meta(max_length=2 * MOST_SKILLS)]


class CharacterSheet(Character, frozen=True, tag="epbridge.character"):
    def derive(self, table: Table) -> Derived:
        totals = self._totals(table)
        durability = totals["durability"].value if "durability" in totals else 0
        lucidity = totals["lucidity"].value
        return Derived(
            health=Gauge(durability - self.body.damage if durability else 0, durability),
            lucidity=Gauge(lucidity - self.stress, lucidity),
            statuses=statuses(self),
            penalties=standing_penalties(self),
            totals=tuple(Total(key, total.value, total.terms) for key, total in totals.items()),
            skills=tuple(map(self._skill_row, sorted({*SKILLS, *self.skills}))),
        )

    def _totals(self, table: Table) -> dict[Aptitude | FigureName, Figure]:
        totals: dict[Aptitude | FigureName, Figure] = {
            name: figures.aptitude(self, name) for name in get_args(Aptitude)
        }
        if figures.has_body(self):
            totals["durability"] = figures.durability(self)
            totals["wound_threshold"] = figures.wound_threshold(self)
            totals["death_rating"] = figures.death_rating(self)
            totals["energy_armor"] = armor_rating(self, "energy")
            totals["kinetic_armor"] = armor_rating(self, "kinetic")
        totals["lucidity"] = figures.lucidity(self)
        totals["trauma_threshold"] = figures.trauma_threshold(self)
        totals["insanity_rating"] = figures.insanity_rating(self)
        totals["initiative"] = figures.initiative(self, PROFILES[table.profile])
        totals["speed"] = figures.speed(self)
        totals["damage_bonus"] = figures.damage_bonus(self)
        return totals

    def _skill_row(self, key: str) -> SkillRow:
        skill = skill_total(self, key)
        terms = skill.figure.terms if skill.learned else ()
        return SkillRow(key, skill.figure.value, skill.aptitude, skill.usable, terms)


def character_of(actor: Actor) -> Character:
    # With one game system, the protocol admits no other kind of sheet.
    assert isinstance(actor.sheet, Character)
    return actor.sheet
