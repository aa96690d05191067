"""The kind `damage`: one hit on one target, with no attack roll."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.action import ActionContext, Actor
from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.cards.harm import inflict_hit
from ep_rules.eclipse_phase.cards.part_builder import builders_for
from ep_rules.eclipse_phase.combat.attack.calculator import bare_victim, hit_summary
from ep_rules.eclipse_phase.combat.deal_damage import DealDamage
from ep_rules.eclipse_phase.model.character import Body
from ep_rules.eclipse_phase.model.items import MorphKind
from ep_rules.expression import parse
from ep_rules.phrases import Who
from ep_rules.world_settings import WorldSettings

from .supplied import D100, Faces, numbered, supplied

TESTS = {"knockdown": "knocked_down", "unconsciousness": "knocked_out"}


class Weapon(Record, frozen=True):
    dv: str | int = 0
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
    weapon, sheet = inputs.weapon, sheet_for(inputs.target)
    amount = f"{weapon.dv}{weapon.db:+}"
    action = DealDamage(amount, ap=weapon.ap, blast_distance_m=inputs.blast_distance_m)
    # The rules roll both tests unasked; the result of one that the case omits is not reported.
    tests = {
        "actor0.knockdown": rolls.knockdown or 0,
        "actor0.unconsciousness": rolls.unconsciousness or 0,
    }
    dice = supplied(numbered("damage", rolls.damage) | tests)
    victim = Actor(Who("target", "The target"), sheet)
    (share,) = builders_for(ActionContext(WorldSettings(profile_name), (victim,)), dice)
    dv = action.value(parse(amount).roll(dice, "damage").total)
    hit = inflict_hit(share, dv, action.armor(victim))
    missing = {f"actor0.{test}" for test in TESTS if getattr(rolls, test) is None}
    return without_unrolled(
        hit_summary(sheet, hit, share.new_conditions), "actor0", missing & _names(dice)
    )


def _names(dice):
    return {die.name for die in dice.rolled}


def without_unrolled(result, slot, missing):
    """Leave out the result of a test that was due, but whose die the case does not give."""
    unknown = [key for test, key in TESTS.items() if f"{slot}.{test}" in missing]
    return {key: value for key, value in result.items() if key not in unknown}


def sheet_for(target):
    body = Body(target.damage, target.wounds)
    sheet = bare_victim(target.dur, target.armor, target.SOM, body, target.morph_type)
    return replace(sheet, traumas=target.traumas)
