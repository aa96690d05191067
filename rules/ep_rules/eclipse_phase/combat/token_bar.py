"""The action sent when someone types a number into a token's health or lucidity bar."""

from typing import Literal

from ep_rules.action import Action, ActionContext, Actor, Resolution
from ep_rules.bounds import Signed
from ep_rules.dice import Dice
from ep_rules.phrases import Refusal, say
from ep_rules.report import Part, Report

from ..cards.harm import inflict_hit, require_body
from ..cards.part_builder import PartBuilder, builders_for, resolution_of
from ..cards.trauma import inflict_stress
from ..core.stats import durability, figure, lucidity
from ..model.character import character_of


class TypeInBar(Action, frozen=True, tag="ep.bar"):
    """A number typed into the actors' `bar`. Lowering it is a hit with no armour; raising heals.

    `value` is what the bar should read, or with `relative`, how far it should move.
    """

    bar: Literal["health", "lucidity"]
    value: Signed
    relative: bool = False

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        builders = builders_for(context, dice)
        return resolution_of(
            Report(say(f"bar.{self.bar}.title"), tuple(map(self._move, builders))), builders
        )

    def _gauge(self, actor: Actor) -> tuple[tuple[str, ...], int, int]:
        """Return the path of the bar's damage or stress, its amount, and the bar's maximum."""
        character = character_of(actor)
        if self.bar == "lucidity":
            return ("stress",), character.stress, lucidity(character).value
        path = ("bodies", require_body(actor), "damage")
        return path, character.body.damage, durability(character).value

    def _move(self, builder: PartBuilder) -> Part:
        _, lost, full = self._gauge(builder.actor)
        rise = self.value if self.relative else self.value - (full - lost)
        if min(lost, rise) == 0:
            raise Refusal("bar_unchanged", who=builder.actor.who)
        if rise < 0:
            loss = figure(say("bar.typed"), -rise)
            if self.bar == "lucidity":
                inflict_stress(builder, loss)
            else:
                inflict_hit(builder, loss, None)
            return builder.part()
        # Wounds and traumas stay: each came from one hit, not from the total (EP-DMG-2).
        path, lost, _ = self._gauge(builder.actor.at_apply)
        fills = not self.relative and self.value >= full
        left = builder.reduce(path, None if fills else rise, lost, f"bar.{self.bar}.regained")
        words = "stress" if self.bar == "lucidity" else "damage"
        builder.add_fact(say(f"{words}.total", total=left, limit=full), private=True)
        builder.verdict, builder.tone = say("bar.recovers"), "good"
        return builder.part()
