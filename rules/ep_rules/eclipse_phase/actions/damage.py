"""Damage or stress dealt from the map: one roll, then each victim's own armour and thresholds."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from ...action import Action, Actor, Resolution, Scene
from ...bounds import Name
from ...dice import Dice
from ...expression import Expression, parse
from ...phrases import Phrase, Refusal, say, verbatim
from ...report import Fact, Part, Report, Step, Term
from ..armor import ArmorFactor, armor_rating, effective_armor
from ..figures import Figure, figure
from ..gear import ArmorType
from ..health import blast_falloff, take_hit
from ..sheet import character_of
from ..statuses import body_status
from ..stress import take_stress
from .attempt import span
from .harm import conclude, require_body, victims


class DealDamage(Action, frozen=True, tag="ep.damage"):
    """`kind` says which armour resists; `direct` and `stress` meet none."""

    amount: Name
    kind: Literal[ArmorType, "direct", "stress"] = "kinetic"
    ap: Annotated[int, Meta(ge=-999, le=999)] = 0
    armor_factor: ArmorFactor = "full"
    blast_distance_m: Annotated[float, Meta(ge=0, le=9999)] = 0

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        expression = self._expression(scene)
        rolled = expression.roll(dice, "damage")
        value = self.value(rolled.total)
        harms = victims(scene, dice)
        for harm in harms:
            if self.kind == "stress":
                harm.stress(value)
            else:
                harm.hit(value, self.armor(harm.actor))
        parts = tuple(harm.part() for harm in harms)
        steps = (Step(sum=Term(verbatim(str(expression)), rolled.total), dice=rolled.dice),)
        title = self._title(str(max(0, rolled.total)))
        return conclude(Report(title, parts, steps=steps if rolled.dice else ()), harms)

    def forecast(self, scene: Scene) -> Report:
        expression = self._expression(scene)
        low, high = (self.value(total).value for total in expression.extremes())
        foresee = self._foresee_stress if self.kind == "stress" else self._foresee_hit
        parts = (foresee(f"actor{n}", actor, low, high) for n, actor in enumerate(scene.actors))
        return Report(self._title(str(expression)), tuple(parts))

    def value(self, rolled: int) -> Figure:
        """The DV or SV that reaches each victim, never below 0 (EP-ATK-7)."""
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

    def _expression(self, scene: Scene) -> Expression:
        """Every refusal comes from here, before a die is rolled."""
        expression = parse(self.amount)
        if expression.extremes()[1] < 0:
            raise Refusal("negative_damage")
        if self.kind != "stress":
            for actor in scene.actors:
                require_body(actor)
        return expression

    def _title(self, amount: str) -> Phrase:
        title = say(f"damage.title.{self.kind}", amount=amount)
        if self.ap and self.kind in ("energy", "kinetic"):
            return say("damage.with_ap", title=title, ap=f"{self.ap:+}".replace("-", "−"))
        return title

    def _foresee_hit(self, key: str, actor: Actor, low: int, high: int) -> Part:
        return foresee_hit(key, actor, self.armor(actor), low, high)

    def _foresee_stress(self, key: str, actor: Actor, low: int, high: int) -> Part:
        best, worst = (take_stress(character_of(actor), sv) for sv in (low, high))

        def facts() -> Iterator[Fact]:
            yield Fact(span("stress.traumas", best.traumas, worst.traumas))
            if worst.traumas:
                yield _risk(say("resist.disorientation.name"), certain=best.traumas > 0)
            if worst.sanity != "active":
                yield _risk(say(f"status.{worst.sanity}"), certain=best.sanity == worst.sanity)

        told = span("stress.points", low, high)
        return Part(key, actor.who, told, "bad" if high else "good", facts=tuple(facts()))


def foresee_hit(key: str, actor: Actor, armor: Figure | None, low: int, high: int) -> Part:
    character = character_of(actor)
    stopped = armor.value if armor else 0
    best, worst = (take_hit(character, dv=dv, armor=stopped) for dv in (low, high))

    def facts() -> Iterator[Fact]:
        if armor is not None:
            yield Fact(say("forecast.armor", armor=stopped))
        yield Fact(span("damage.wounds", best.wounds, worst.wounds))
        if worst.knockdown_test:
            test = "crash" if character.sleeve.kind == "bot" else "knockdown"
            yield _risk(say(f"resist.{test}.name"), certain=best.knockdown_test)
        if worst.unconsciousness_test and character.sleeve.kind != "bot":
            yield _risk(say("resist.unconsciousness.name"), certain=best.unconsciousness_test)
        if status := body_status(character, worst.state):
            yield _risk(say(f"status.{status}"), certain=best.state == worst.state)

    told = span("damage.points", best.damage, worst.damage)
    return Part(key, actor.who, told, "bad" if worst.damage else "good", facts=tuple(facts()))


def _risk(phrase: Phrase, *, certain: bool) -> Fact:
    return Fact(phrase if certain else say("forecast.perhaps", risk=phrase), "bad")
