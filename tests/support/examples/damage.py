"""The kind `damage`: one hit on one target, with no attack roll."""

from typing import Annotated

from msgspec import Meta

from ep_rules.action import Actor, Scene, Table
from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.actions.damage import DealDamage
from ep_rules.eclipse_phase.actions.harm import victims
from ep_rules.eclipse_phase.character import Body, Morph, MorphKind
from ep_rules.eclipse_phase.figures import HIGHEST_APTITUDE
from ep_rules.eclipse_phase.health import wound_penalty
from ep_rules.eclipse_phase.sheet import CharacterSheet
from ep_rules.eclipse_phase.targets import resist_target
from ep_rules.effects import Enter
from ep_rules.expression import parse
from ep_rules.phrases import Who
from ep_rules.report import total

from .supplied import D100, Faces, numbered, supplied


class Weapon(Record, frozen=True):
    dv: str | int
    ap: int = 0
    db: int = 0


class Target(Record, frozen=True):
    armor: Amount = 0
    dur: Amount = 0
    damage: Amount = 0
    wounds: Amount = 0
    traumas: Amount = 0
    SOM: Amount = 0
    morph_type: MorphKind = "biomorph"


class Inputs(Record, frozen=True):
    weapon: Weapon
    target: Target = Target()
    blast_distance_m: Annotated[float, Meta(ge=0)] = 0


class Rolls(Record, frozen=True):
    damage: Faces = ()
    knockdown: D100 = None
    unconsciousness: D100 = None


def run(inputs, rolls, profile_name):
    weapon, sheet = inputs.weapon, _sheet(inputs.target)
    amount = f"{weapon.dv}{weapon.db:+}"
    action = DealDamage(amount, ap=weapon.ap, blast_distance_m=inputs.blast_distance_m)
    # The rules roll both tests unasked; the result of one that the case omits is not reported.
    tests = {
        "actor0.knockdown": rolls.knockdown or 0,
        "actor0.unconsciousness": rolls.unconsciousness or 0,
    }
    dice = supplied(numbered("damage", rolls.damage) | tests)
    victim = Actor(Who("target", "The target"), sheet)
    (harm,) = victims(Scene(Table(profile_name), (victim,)), dice)
    dv = action.value(parse(amount).roll(dice, "damage").total)
    hit = harm.hit(dv, action.armor(victim))
    result = {
        "dv": hit.dv,
        "armor": hit.armor,
        "damage": hit.damage,
        "wounds": hit.wounds,
        "total_damage": hit.total_damage,
        "total_wounds": hit.total_wounds,
        "state": hit.state,
        "bleeding": hit.bleeding,
        "wound_modifier": total(wound_penalty(sheet, hit.total_wounds)),
        "knockdown_test": hit.knockdown_test,
        "unconsciousness_test": hit.unconsciousness_test,
        "resist_tn": resist_target(sheet, hit.wounds).value,
    }
    suffered = {effect.name for effect in harm.effects if isinstance(effect, Enter)}
    if rolls.knockdown is not None or not hit.knockdown_test:
        result["knocked_down"] = "knocked_down" in suffered
    if rolls.unconsciousness is not None or not hit.unconsciousness_test:
        result["knocked_out"] = "unconscious" in suffered
    return result


def _sheet(target):
    morph = Morph(
        kind=target.morph_type,
        durability=target.dur,
        aptitude_max=HIGHEST_APTITUDE,
        kinetic=target.armor,
    )
    return CharacterSheet(
        aptitudes={"SOM": target.SOM},
        traumas=target.traumas,
        items={"morph": morph},
        bodies={"morph": Body(target.damage, target.wounds)},
    )
