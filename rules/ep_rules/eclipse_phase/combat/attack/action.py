"""An attack with a weapon: one card for the roll, the defence, the damage and the ammunition."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from ep_rules.action import ActionContext, Resolution
from ep_rules.dice import Dice
from ep_rules.effects import Add, Effect, Set
from ep_rules.phrases import say
from ep_rules.report import Report

from ...cards.part_builder import begin_condition, resolution_of
from ...cards.rolls import answered, moxie_costs
from .card import card
from .declaration import Declaration
from .forecast import forecast
from .plan import AttackPlan
from .resolution import AttackResolution


class Attack(Declaration, frozen=True, tag="ep.attack"):
    """The actor attacks the targets, or the point, with a `weapon`: an Item's id, or `unarmed`.

    `habit` holds the options that are remembered with the weapon, and `situation` those for this
    attack only. `after` makes it the second shot or burst of an action.
    """

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        plan = AttackPlan(self, context)
        attack = AttackResolution(plan, dice)
        on_victims = resolution_of(card(attack), list(attack.victims))
        rolls = [fired.roll for fired in attack.fired_shots]
        return Resolution(
            on_victims.report,
            (
                *self._attacker_effects(plan),
                *moxie_costs("actor0", plan.actor, rolls),
                *on_victims.effects,
            ),
            on_victims.answered | answered(rolls) | {victim.question for victim in attack.victims},
            held=context.settings.damage == "confirm",
        )

    def forecast(self, context: ActionContext) -> Report:
        return forecast(AttackPlan(self, context))

    def _attacker_effects(self, plan: AttackPlan) -> Iterator[Effect]:
        """Yield the changes to the attacker: rounds spent, suppression, remembered options."""
        who, wielded = plan.actor.who, plan.wielded
        if wielded.left is not None and plan.fire.rounds:
            path, cost = ("gear", wielded.key, "spent"), say("attack.ammunition")
            yield Add("actor0", who, path, plan.fire.rounds, wielded.weapon.capacity, cost)
        if plan.mode == "suppress" and plan.fire.rounds:
            yield replace(begin_condition("actor0", plan.actor, "suppressing"), certain=True)
        settings = msgspec.to_builtins(self.habit)
        yield Set("actor0", who, ("gear", wielded.key, "habit"), settings, certain=True)
