"""The action with which the GM lets hours or weeks go by."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.action import ActionContext, GmAction, Resolution
from ep_rules.dice import Dice
from ep_rules.phrases import say
from ep_rules.report import MOST_FACTS, Fact, Part, Report

from ..cards.part_builder import PartBuilder, builders_for, resolution_of
from ..cards.previews import span
from ..core.health import is_dead
from ..model.durations import DAY, calendar_time
from .elapsed_time import HAZARDS, bleed, expire, heal_body, heal_mind, stress_free_months
from .healing import FLAT_RECOVERY, Surroundings, is_hurt

# The facts that depend on the dice, which a preview leaves out.
_ROLLED = ("bar.health.regained", "heal.wounds", "heal.left")


class PassTime(GmAction, frozen=True, tag="ep.pass_time"):
    """The GM lets `seconds` go by: the actors heal, and their timed effects run out.

    Poor or harsh `surroundings` slow healing. With `flat`, each 1d10 of healing counts as 5
    (EP-HEAL-2).
    """

    seconds: Annotated[int, Meta(ge=1, le=366 * DAY)]
    surroundings: Surroundings = "normal"
    flat: bool = False

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        builders = builders_for(context, dice)
        for builder in builders:
            heal_mind(builder, self._pass_time(builder))
        return resolution_of(self._report([builder.part() for builder in builders]), builders)

    def forecast(self, context: ActionContext) -> Report:
        """Show the range of results, by passing the time on all 1s and then on all 10s."""
        worst = builders_for(context, Dice(lambda *_: 1))
        best = builders_for(context, Dice(lambda *_: 10))
        parts = []
        for low, high in zip(worst, best, strict=True):
            hurt, months = is_hurt(low.character), self._pass_time(low)
            self._pass_time(high)
            facts = [fact for fact in low.facts if fact.phrase.key not in _ROLLED]
            least, most = low.character.body, high.character.body
            if hurt:
                left = say(
                    "clock.will_have",
                    damage=span("damage.points", most.damage, least.damage),
                    wounds=span("damage.wounds", most.wounds, least.wounds),
                )
                facts.append(Fact(left))
            if months:
                facts.append(Fact(say("clock.months", count=len(months))))
            parts.append(
                Part(low.key, low.actor.who, low.verdict, low.tone, facts=tuple(facts[:MOST_FACTS]))
            )
        return replace(self._report(parts), headlines=())

    def _pass_time(self, builder: PartBuilder) -> range:
        """Apply everything except mental recovery, and return the months to roll that for."""
        builder.verdict, builder.tone = say("tick.passes"), "plain"
        hazards = sorted(builder.character.condition_kinds & HAZARDS)
        if hazards and not is_dead(builder.character):
            builder.verdict, builder.tone = say("clock.left_out"), "bad"
            builder.add_fact(
                say("clock.turn_by_turn", condition=say(f"status.{hazards[0]}")), "bad"
            )
            return range(0)
        if not bleed(builder, self.seconds):
            heal_body(builder, self.seconds, self.surroundings, flat=self.flat)
        expire(builder, self.seconds)
        return stress_free_months(builder, self.seconds)

    def _report(self, parts: list[Part]) -> Report:
        parts = [p if p.facts or p.steps else replace(p, verdict=say("clock.same")) for p in parts]
        shown = (part for part in parts if part.facts or part.steps or not part.who.npc)
        notes = [say("clock.flat_note", points=FLAT_RECOVERY)] * self.flat
        headlines = [say("clock.passes", time=calendar_time(self.seconds))]
        if self.surroundings != "normal":
            headlines.append(say(f"clock.surroundings.{self.surroundings}"))
        return Report(say("clock.title"), tuple(shown), (*headlines, *notes), brief=True)
