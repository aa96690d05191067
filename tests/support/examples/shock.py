"""The kind `shock`: the test against an electric shock, and how long a failure lasts."""

from ep_rules.action import ActionContext
from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.cards.rolls import roll_d100
from ep_rules.eclipse_phase.combat.attack.calculator import bare_victim
from ep_rules.eclipse_phase.core.circumstances import Modifier, modifier_terms
from ep_rules.eclipse_phase.core.shock import turns_helpless
from ep_rules.eclipse_phase.core.target_numbers import shock_target
from ep_rules.eclipse_phase.model.character import Body
from ep_rules.eclipse_phase.skill_tests.calculator import summary
from ep_rules.world_settings import WorldSettings

from .supplied import D100, supplied


class Inputs(Record, frozen=True):
    dur: Amount
    damage: Amount = 0
    wounds: Amount = 0
    energy_armor: Amount = 0
    modifiers: tuple[int, ...] = ()


class Rolls(Record, frozen=True):
    roll: D100 = None


def run(inputs, rolls, profile_name):
    body = Body(inputs.damage, inputs.wounds)
    target = shock_target(bare_victim(inputs.dur, inputs.energy_armor, 0, body))
    target = target.plus(*modifier_terms([Modifier(each) for each in inputs.modifiers]))
    if rolls.roll is None:
        return summary(target, None)
    dice = supplied({"roll": rolls.roll})
    check = roll_d100(ActionContext(WorldSettings(profile_name), ()), dice, "roll", target).check
    result = {"mos": None, "mof": None, **summary(target, check)}
    return result | {"turns_incapacitated": turns_helpless(check)}
