"""An attack with a weapon: one card for the roll, the defence, the damage and the ammunition."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from ep_rules.action import ActionContext, Resolution
from ep_rules.dice import Dice
from ep_rules.effects import Add, Effect, Set
from ep_rules.phrases import say
from ep_rules.report import Report

from ...cards.part_builder import begin, conclude
from ...cards.rolls import answered, moxie_costs
from .card import card
from .declaration import Declaration
from .forecast import forecast
from .plan import AttackPlan
from .resolution import AttackResolution


class Attack(Declaration, frozen=True, tag="ep.attack"):
    """The actor attacks the targets, or the point, with a `weapon`: an Item's id, or `unarmed`.

    `habit` is remembered with the weapon; `situation` is for this attack only. `after` makes it the
    second shot or burst of an action.
    """

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        aim = AttackPlan(self, context)
        exchange = AttackResolution(aim, dice)
        suffered = conclude(card(exchange), list(exchange.victims))
        rolls = [volley.roll for volley in exchange.volleys]
        return Resolution(
            suffered.report,
            (*self._upkeep(aim), *moxie_costs("actor0", aim.actor, rolls), *suffered.effects),
            suffered.answered | answered(rolls) | {victim.question for victim in exchange.victims},
            held=context.settings.damage == "confirm",
        )

    def forecast(self, context: ActionContext) -> Report:
        return forecast(AttackPlan(self, context))

    def _upkeep(self, aim: AttackPlan) -> Iterator[Effect]:
        """What attacking does to the attacker, hit or miss (EP-FIRE-5 and 7)."""
        who, wielded = aim.actor.who, aim.wielded
        if wielded.left is not None and aim.fire.rounds:
            path, cost = ("gear", wielded.key, "spent"), say("attack.ammunition")
            yield Add("actor0", who, path, aim.fire.rounds, wielded.weapon.capacity, cost)
        if aim.mode == "suppress" and aim.fire.rounds:
            yield replace(begin("actor0", aim.actor, "suppressing"), certain=True)
        habit = msgspec.to_builtins(self.habit)
        yield Set("actor0", who, ("gear", wielded.key, "habit"), habit, certain=True)
