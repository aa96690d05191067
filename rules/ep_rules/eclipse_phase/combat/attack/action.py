"""An attack with a weapon: one card for the roll, the defence, the damage and the ammunition."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from ep_rules.action import Resolution, Scene
from ep_rules.dice import Dice
from ep_rules.effects import Add, Effect, Set
from ep_rules.phrases import say
from ep_rules.report import Report

from ...cards.part_builder import begin, conclude
from ...cards.rolls import answered, moxie_costs
from .card import card
from .declaration import Declaration
from .forecast import forecast
from .plan import Aim
from .resolution import Exchange


class Attack(Declaration, frozen=True, tag="ep.attack"):
    """The actor attacks the targets, or the point, with a `weapon`: an Item's id, or `unarmed`.

    `habit` is remembered with the weapon; `situation` is for this attack only. `after` makes it the
    second shot or burst of an action.
    """

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        aim = Aim(self, scene)
        exchange = Exchange(aim, dice)
        suffered = conclude(card(exchange), list(exchange.victims))
        rolls = [volley.roll for volley in exchange.volleys]
        return Resolution(
            suffered.report,
            (*self._upkeep(aim), *moxie_costs("actor0", aim.actor, rolls), *suffered.effects),
            suffered.answered | answered(rolls) | {victim.question for victim in exchange.victims},
            held=scene.table.damage == "confirm",
        )

    def forecast(self, scene: Scene) -> Report:
        return forecast(Aim(self, scene))

    def _upkeep(self, aim: Aim) -> Iterator[Effect]:
        """What attacking does to the attacker, hit or miss (EP-FIRE-5 and 7)."""
        who, arms = aim.actor.who, aim.arms
        if arms.left is not None and aim.fire.rounds:
            path, cost = ("gear", arms.key, "spent"), say("attack.ammunition")
            yield Add("actor0", who, path, aim.fire.rounds, arms.weapon.capacity, cost)
        if aim.mode == "suppress" and aim.fire.rounds:
            yield replace(begin("actor0", aim.actor, "suppressing"), certain=True)
        habit = msgspec.to_builtins(self.habit)
        yield Set("actor0", who, ("gear", arms.key, "habit"), habit, certain=True)
