"""Falls and collisions (EP-DMG-7). Each victim rolls their own damage."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.action import Action, ActionContext, Actor, Resolution
from ep_rules.dice import Dice
from ep_rules.phrases import Phrase, say, verbatim
from ep_rules.report import Report

from ..cards.harm import inflict_hit, require_body
from ..cards.part_builder import builders_for, resolution_of
from ..cards.previews import preview_hit
from ..core.armor import armor_rating, effective_armor
from ..core.hazards import collision_damage, fall_damage
from ..core.stats import Figure, durability, figure
from ..model.character import character_of
from ..model.tables import Rating
from .hit_damage import Addend, Factor, Formula


class _Impact(Action, frozen=True):
    """What falls and collisions share. A subclass gives the title and the damage formula."""

    def title(self) -> Phrase:
        raise NotImplementedError

    def formula(self, actor: Actor) -> Formula:
        raise NotImplementedError

    def armor(self, actor: Actor) -> Figure:
        return armor_rating(character_of(actor), "kinetic")

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        for actor in context.actors:
            require_body(actor)
        builders = builders_for(context, dice)
        for builder in builders:
            dv, rolled_dice = self.formula(builder.actor).roll(dice, builder.key)
            builder.steps.append(dv.step(say("damage.value"), rolled_dice))
            inflict_hit(builder, figure(say("damage.value"), dv.value), self.armor(builder.actor))
        return resolution_of(
            Report(self.title(), tuple(builder.part() for builder in builders)), builders
        )

    def forecast(self, context: ActionContext) -> Report:
        parts = []
        for key, actor in context.slotted_actors():
            require_body(actor)
            ways = self.formula(actor).ways()
            parts.append(preview_hit(key, actor, self.armor(actor), min(ways), max(ways)))
        return Report(self.title(), tuple(parts))


class Fall(_Impact, frozen=True, tag="ep.fall"):
    """The actors fall this many `metres` (EP-DMG-7)."""

    metres: Annotated[int, Meta(ge=1, le=9000)]

    def title(self) -> Phrase:
        return say("hazard.fall_of", metres=self.metres)

    def formula(self, actor: Actor) -> Formula:
        amount = fall_damage(self.metres)
        return Formula((Addend("damage", verbatim(str(amount)), amount),))

    def armor(self, actor: Actor) -> Figure:
        return effective_armor(super().armor(actor), ap=0, factor="half")


class Collide(_Impact, frozen=True, tag="ep.collision"):
    """The actors are in a collision at this `pace` (EP-DMG-7).

    `speed` is the metres per turn in a chase. `durability` is that of the thing that hits them, or
    0 to use each victim's own.
    """

    pace: Literal["walk", "run", "chase"] = "walk"
    speed: Annotated[int, Meta(ge=1, le=900)] = 40
    durability: Rating = 0

    def title(self) -> Phrase:
        return say("hazard.collision_at", pace=say(f"hazard.pace.{self.pace}"))

    def formula(self, actor: Actor) -> Formula:
        amount = collision_damage(self.durability or durability(character_of(actor)).value)
        times = {"walk": Fraction(1), "run": Fraction(2), "chase": Fraction(self.speed, 10)}
        pace = Factor(say(f"hazard.pace.{self.pace}"), times[self.pace], up=True)
        return Formula((Addend("damage", verbatim(str(amount)), amount),), (pace,))
