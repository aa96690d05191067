"""One side of a roll: a character made to fit the example's figures, and their d100."""

from ep_rules.action import ActionContext
from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.cards.rolls import roll_d100
from ep_rules.eclipse_phase.core.circumstances import Circumstances, Modifier
from ep_rules.eclipse_phase.core.moxie import Spend, ignore_modifiers
from ep_rules.eclipse_phase.core.target_numbers import action_target
from ep_rules.eclipse_phase.model.character import Body, Character, Skill
from ep_rules.eclipse_phase.model.items import Morph
from ep_rules.eclipse_phase.model.tables import PROFILES, Basis, RangeBand
from ep_rules.eclipse_phase.skill_tests.calculator import summary
from ep_rules.world_settings import WorldSettings

from .supplied import supplied


class Side(Record, frozen=True):
    base: int = 0
    modifiers: tuple[int, ...] = ()
    wounds: Amount = 0
    traumas: Amount = 0
    assistants: Amount = 0
    moxie: Spend | None = None
    specialization: bool = False
    related_skill: bool = False
    complementary_skill: Amount = 0
    previous_failures: Amount = 0
    timeframe_min: Amount = 0
    extra_min: Amount = 0
    melee_targets: Amount = 0
    range_band: RangeBand | None = None
    simple: bool = False


def roll_side(side, roll, profile_name, *, halved=False):
    """The side's check, or None with no `roll`, and its results under the examples' keys."""
    profile = PROFILES[profile_name]
    basis = Basis("custom_main", halved=halved)
    target = action_target(character_for(side), basis, declared_by(side), profile)
    if side.moxie == "ignore_modifiers":
        target = ignore_modifiers(target, profile)
    if roll is None:
        return None, summary(target, None)
    scene = ActionContext(WorldSettings(profile_name), (), answers={"roll": side.moxie})
    check = roll_d100(scene, supplied({"roll": roll}), "roll", target).check
    result = {"mos": None, "mof": None, **summary(target, check)}
    if side.simple:
        result["quality"] = check.quality
    return check, result


def character_for(side):
    return Character(
        skills={
            "custom_main": Skill(override=side.base, specialization="any"),
            "custom_complementary": Skill(override=side.complementary_skill),
        },
        traumas=side.traumas,
        items={"morph": Morph()},
        bodies={"morph": Body(wounds=side.wounds)},
    )


def declared_by(side):
    return Circumstances(
        modifiers=tuple(map(Modifier, side.modifiers)),
        specialization=side.specialization,
        assistants=side.assistants,
        related_skill=side.related_skill,
        complementary="custom_complementary",
        previous_failures=side.previous_failures,
        timeframe_min=side.timeframe_min,
        extra_min=side.extra_min,
        range_band=side.range_band or "short",
        melee_targets=side.melee_targets,
    )


def ego_with(inputs, *aptitudes):
    """The inputs' aptitudes, wounds and traumas, in a body that caps none."""
    return Character(
        aptitudes={name: getattr(inputs, name) for name in aptitudes},
        traumas=inputs.traumas,
        items={"morph": Morph(aptitude_max=40)},
        bodies={"morph": Body(wounds=inputs.wounds)},
    )
