"""Works out an attack from plain numbers, for the command line.

It makes up characters that fit the numbers, and runs the same code as an attack in Foundry.
"""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from ep_rules.action import ActionContext, Actor
from ep_rules.phrases import Who
from ep_rules.report import total
from ep_rules.world_settings import ProfileName, WorldSettings

from ...core.health import Hit, take_hit, wound_penalty
from ...core.target_numbers import resist_target
from ...model.character import Body, Character, Skill
from ...model.items import FIRE_MODES, Morph, MorphKind, Weapon
from ...model.tables import HIGHEST_APTITUDE
from ...skill_tests.calculator import summary
from .resolution import AttackResolution, defense_options

WEAPON = "weapon"
SKILL = "custom_main"


def bare_victim(
    durability: int, armor: int, som: int, body: Body | None = None, kind: MorphKind = "biomorph"
) -> Character:
    morph = Morph("", kind, durability, HIGHEST_APTITUDE, energy=armor, kinetic=armor)
    return Character(
        aptitudes={"SOM": som}, items={"morph": morph}, bodies={"morph": body or Body()}
    )


def bare_weapon(dv: str, ap: int, *, ranged: bool, cone: bool) -> Weapon:
    """Make a weapon that has every firing mode, never runs out, and has no smartlink."""
    return Weapon(
        kind="firearm" if ranged else "melee",
        skill=SKILL,
        dv=dv,
        ap=ap,
        modes=dict.fromkeys(FIRE_MODES, True),
        area="cone" if cone else "none",
        add_db=True,
    )


def bare_context(
    attacker: Character, weapon: Weapon, victim: Character, fray: int, profile: ProfileName
) -> ActionContext:
    armed = replace(attacker, items={**attacker.items, WEAPON: weapon})
    defender = replace(victim, skills={"fray": Skill(override=fray)})
    return ActionContext(
        WorldSettings(profile), (Actor(Who("a", "A"), armed),), (Actor(Who("b", "B"), defender),)
    )


def hit_summary(before: Character, hit: Hit, new_conditions: Collection[str]) -> dict[str, Any]:
    return {
        "dv": hit.dv,
        "armor": hit.armor,
        "damage": hit.damage,
        "wounds": hit.wounds,
        "total_damage": hit.total_damage,
        "total_wounds": hit.total_wounds,
        "state": hit.state,
        "bleeding": hit.bleeding,
        "wound_modifier": total(wound_penalty(before, hit.total_wounds)),
        "knockdown_test": hit.knockdown_test,
        "unconsciousness_test": hit.unconsciousness_test,
        "resist_tn": resist_target(before, hit.wounds).value,
        "knocked_down": "knocked_down" in new_conditions,
        "knocked_out": "unconscious" in new_conditions,
    }


def attack_summary(attack: AttackResolution) -> dict[str, Any]:
    """Return an attack's result under the keys of `--json`. A miss has a DV and armour of 0."""
    (fired,), (victim,) = attack.fired_shots, attack.victims
    before = victim.actor.sheet
    assert isinstance(before, Character)
    defense = summary(next(iter(defense_options(attack.plan, before).values())), None)
    if victim.defense:
        defense = summary(victim.defense.target, victim.defense.check)
    return {
        "attack": summary(fired.roll.target, fired.roll.check),
        "defense": defense,
        "hit": victim.is_hit,
        **hit_summary(
            before, victim.landed or take_hit(before, dv=0, armor=0), victim.new_conditions
        ),
        "rounds": 0 if attack.plan.melee else attack.plan.fire.rounds,
    }
