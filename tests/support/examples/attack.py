"""The kind `attack`: one attack on one target, from the rolls to the wounds."""

from typing import Literal

from msgspec.structs import replace

from ep_rules.bounds import Record
from ep_rules.dice import Dice
from ep_rules.eclipse_phase.combat.attack.action import Attack
from ep_rules.eclipse_phase.combat.attack.calculator import (
    WEAPON,
    attack_summary,
    bare_context,
    bare_weapon,
)
from ep_rules.eclipse_phase.combat.attack.plan import AttackPlan
from ep_rules.eclipse_phase.combat.attack.resolution import AttackResolution
from ep_rules.eclipse_phase.combat.situation import Situation
from ep_rules.eclipse_phase.core.circumstances import Modifier
from ep_rules.eclipse_phase.model.items import FireMode, WeaponSettings
from ep_rules.eclipse_phase.model.tables import RangeBand
from ep_rules.world_settings import WorldSettings

from . import damage
from .side import Side, character_for, declared_by
from .supplied import D100, supplied


class Defender(Side, frozen=True):
    fray: int | None = None
    ranged: bool = False

    def __post_init__(self):
        if self.base and self.fray is not None:
            raise ValueError("A defender has either base or fray")
        if replace(declared_by(self), modifiers=()) != declared_by(Side()):
            raise ValueError("A defender declares nothing but modifiers")


class Weapon(damage.Weapon, frozen=True):
    cone: bool = False


class Inputs(Record, frozen=True):
    attacker: Side = Side()
    defender: Defender | None = None
    range_band: RangeBand | None = None
    weapon: Weapon = Weapon("")
    mode: FireMode | None = None
    benefit: Literal["damage", "hit", "to_hit", "accuracy", "attack"] | None = None
    target: damage.Target = damage.Target()


class Rolls(damage.Rolls, frozen=True):
    attack: D100 = None
    defense: D100 = None


def run(inputs, rolls, profile_name):
    missing = set()
    result = attack_summary(AttackResolution(_aim(inputs, profile_name), _dice(rolls, missing)))
    result = damage.without_unrolled(result, "target0", missing)
    undecided = "actor0.attack" in missing
    undecided |= "target0.defense" in missing and result["attack"]["success"]
    for side, die in (("attack", "actor0.attack"), ("defense", "target0.defense")):
        if die in missing or "roll" not in result[side]:
            result[side] = {key: result[side][key] for key in ("tn", "modifier")}
        else:
            result[side] = {"mos": None, "mof": None} | result[side]
    if undecided or "damage" in missing:
        known = ("attack", "defense", "rounds", *(() if undecided else ("hit", "armor")))
        return {key: result[key] for key in known}
    return result


def _aim(inputs, profile_name):
    side, defender, weapon = inputs.attacker, inputs.defender or Defender(), inputs.weapon
    band = inputs.range_band or side.range_band
    ranged = bool(defender.ranged or band or inputs.mode or weapon.cone)
    # At range the rules halve Fray, so a figure that must be used as it is goes in doubled.
    fray = defender.base if defender.fray is None else defender.fray
    fray *= 2 if ranged and not (defender.ranged and defender.fray is not None) else 1
    wounds, traumas = (max(getattr(s, n) for s in (defender, inputs.target)) for n in _BURDENS)
    victim = damage.sheet_for(replace(inputs.target, wounds=wounds, traumas=traumas))
    if not inputs.target.dur:
        victim = replace(victim, overrides={"durability": 999})
    attacker = replace(character_for(side), overrides={"damage_bonus": weapon.db})
    arms = bare_weapon(str(weapon.dv), weapon.ap, ranged=ranged, cone=weapon.cone)
    answers = {"actor0.attack": side.moxie, "target0.defense": defender.moxie}
    scene = replace(bare_context(attacker, arms, victim, fray, profile_name), answers=answers)
    if defender.moxie == "ignore_modifiers":
        asked = WorldSettings(profile_name, defence="ask")
        scene = replace(scene, settings=asked, answers=answers | {"target0.guard": "moxie_fray"})
    situation = Situation(
        band=band,
        surprised=inputs.defender is None,
        defense_modifiers=tuple(map(Modifier, defender.modifiers)),
    )
    habit = WeaponSettings(inputs.mode, "damage" if inputs.benefit in (None, "damage") else "hit")
    declared = declared_by(replace(side, range_band=None))
    return AttackPlan(
        Attack(WEAPON, habit, situation, declared, side.moxie == "ignore_modifiers"), scene
    )


_BURDENS = ("wounds", "traumas")


def _dice(rolls, missing):
    """A die that is not given is noted in `missing`, and rolls 1 so that the attack can go on."""
    faces = list(rolls.damage)

    def source(name, sides):
        role = name.rpartition(".")[2]
        face = (faces.pop(0) if faces else None) if role.isdigit() else getattr(rolls, role, None)
        if face is None:
            missing.add("damage" if role.isdigit() else name)
        return supplied({name: 1 if face is None else face}).roll(name, sides).face

    return Dice(source)
