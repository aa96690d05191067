"""Characters, action contexts and loaded dice for tests, with round figures."""

from typing import get_args

from ep_rules.action import ActionContext, Actor
from ep_rules.dice import Dice
from ep_rules.eclipse_phase.model.character import Body, Skill
from ep_rules.eclipse_phase.model.items import Morph
from ep_rules.eclipse_phase.model.tables import Aptitude
from ep_rules.eclipse_phase.sheet.derived import CharacterSheet
from ep_rules.phrases import Who
from ep_rules.world_settings import WorldSettings


def character(*, morph=None, armor=(), damage=0, wounds=0, aptitudes=None, totals=None, **fields):
    """A sheet with aptitudes of 15 and Durability 30, so both thresholds are 6.

    `totals` fixes the totals of skills.
    """
    skills = {key: Skill(override=total) for key, total in (totals or {}).items()}
    return CharacterSheet(
        aptitudes=dict.fromkeys(get_args(Aptitude), 15) | (aptitudes or {}),
        skills=skills | fields.pop("skills", {}),
        items={"body": morph or Morph("Splicer"), **{f"worn{n}": a for n, a in enumerate(armor)}},
        bodies={"body": Body(damage, wounds)},
        **fields,
    )


def context_of(*actors, targets=(), helpers=(), profile="core-3", odds="own", answers=None):
    def named(role, sheets):
        return tuple(Actor(Who(f"{role}{n}", f"{role}{n}"), s) for n, s in enumerate(sheets))

    involved = named("actor", actors), named("target", targets), named("helper", helpers)
    return ActionContext(WorldSettings(profile, odds), *involved, answers or {})


def loaded(faces=None):
    """Dice whose faces are given by name, with 0 for 00.

    Any other d100 rolls 1, and other dice 5.
    """

    def source(name, sides):
        return (faces or {}).get(name, 1 if sides == 100 else min(5, sides)) or sides

    return Dice(source)
