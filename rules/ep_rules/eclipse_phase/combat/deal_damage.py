"""The action that deals damage or stress directly, with no attack roll."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.action import Action, ActionContext, Actor, Resolution
from ep_rules.bounds import Adjustment, Name
from ep_rules.dice import Dice
from ep_rules.expression import Expression, parse
from ep_rules.phrases import Phrase, Refusal, say, signed, verbatim
from ep_rules.report import Fact, Part, Report, Step, Term

from ..cards.harm import inflict_hit, require_body
from ..cards.part_builder import builders_for, resolution_of
from ..cards.previews import preview_hit, risk, span
from ..cards.trauma import inflict_stress
from ..core.armor import ArmorFactor, armor_rating, effective_armor
from ..core.stats import Figure, figure
from ..core.stress import take_stress
from ..model.character import character_of
from .areas import blast_falloff


class DealDamage(Action, frozen=True, tag="ep.damage"):
    """The actors take `amount`, a number or dice, which is rolled once for them all.

    `kind` says which armour counts, after `armor_factor` and `ap`. Armour does not count against
    `direct` damage or `stress`. Each metre of `blast_distance_m` takes off 2 (EP-AREA-1).
    """

    amount: Name
    kind: Literal["kinetic", "energy", "direct", "stress"] = "kinetic"
    ap: Adjustment = 0
    armor_factor: ArmorFactor = "full"
    blast_distance_m: Annotated[float, Meta(ge=0, le=9999)] = 0

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        expression = self._expression(context)
        rolled = expression.roll(dice, "damage")
        value = self.value(rolled.total)
        builders = builders_for(context, dice)
        for builder in builders:
            if self.kind == "stress":
                inflict_stress(builder, value)
            else:
                inflict_hit(builder, value, self.armor(builder.actor))
        parts = tuple(builder.part() for builder in builders)
        steps = (Step(sum=Term(verbatim(str(expression)), rolled.total), dice=rolled.dice),)
        title = self._title(str(max(0, rolled.total)))
        return resolution_of(Report(title, parts, steps=steps if rolled.dice else ()), builders)

    def forecast(self, context: ActionContext) -> Report:
        expression = self._expression(context)
        low, high = (self.value(total).value for total in expression.extremes())
        preview = self._preview_stress if self.kind == "stress" else self._preview_hit
        parts = (preview(key, actor, low, high) for key, actor in context.slotted_actors())
        return Report(self._title(str(expression)), tuple(parts))

    def value(self, rolled: int) -> Figure:
        """Return the damage or stress value that reaches each victim, at least 0 (EP-ATK-7)."""
        if self.kind == "stress":
            return figure(say("stress.value"), rolled).at_least(0)
        falloff = blast_falloff(self.blast_distance_m)
        distance = say("reason.blast", metres=int(self.blast_distance_m))
        return figure(say("damage.value"), rolled).plus(distance, falloff).at_least(0)

    def armor(self, actor: Actor) -> Figure | None:
        if self.kind == "direct" or self.kind == "stress":
            return None
        rating = armor_rating(character_of(actor), self.kind)
        return effective_armor(rating, ap=self.ap, factor=self.armor_factor)

    def _expression(self, context: ActionContext) -> Expression:
        """Parse the amount and check the victims, so that any refusal comes before a roll."""
        expression = parse(self.amount)
        if expression.extremes()[1] < 0:
            raise Refusal("negative_damage")
        if self.kind != "stress":
            for actor in context.actors:
                require_body(actor)
        return expression

    def _title(self, amount: str) -> Phrase:
        title = say(f"damage.title.{self.kind}", amount=amount)
        if self.ap and self.kind in ("energy", "kinetic"):
            return say("damage.with_ap", title=title, ap=signed(self.ap))
        return title

    def _preview_hit(self, key: str, actor: Actor, low: int, high: int) -> Part:
        return preview_hit(key, actor, self.armor(actor), low, high)

    def _preview_stress(self, key: str, actor: Actor, low: int, high: int) -> Part:
        best, worst = (take_stress(character_of(actor), sv) for sv in (low, high))

        def facts() -> Iterator[Fact]:
            yield Fact(span("stress.traumas", best.traumas, worst.traumas))
            if worst.traumas:
                yield risk(say("resist.disorientation.name"), certain=best.traumas > 0)
            if worst.sanity != "active":
                yield risk(say(f"status.{worst.sanity}"), certain=best.sanity == worst.sanity)

        phrase = span("stress.points", low, high)
        return Part(key, actor.who, phrase, "bad" if high else "good", facts=tuple(facts()))
