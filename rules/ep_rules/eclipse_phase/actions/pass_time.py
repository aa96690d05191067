"""The GM's clock: hours or weeks go by for everyone, or a new session of play begins."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ...action import GmAction, Resolution, Scene
from ...dice import Dice
from ...phrases import Refusal, say
from ...report import MOST_FACTS, Fact, Part, Report
from ..character import MOST_MOXIE
from ..durations import DAY, calendar_time
from ..healing import FLAT_RECOVERY, Surroundings, is_dead, is_hurt
from .attempt import span
from .harm import Harm, conclude, victims
from .interval import HAZARDS, bleed, expire, mend_body, mend_mind, quiet_months


class PassTime(GmAction, frozen=True, tag="ep.pass_time"):
    """With `flat`, 5 stands in for each 1d10 of healing (EP-HEAL-2)."""

    seconds: Annotated[int, Meta(ge=1, le=366 * DAY)]
    surroundings: Surroundings = "normal"
    flat: bool = False

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        harms = victims(scene, dice)
        for harm in harms:
            mend_mind(harm, self._live(harm))
        return conclude(self._report([harm.part() for harm in harms]), harms)

    def forecast(self, scene: Scene) -> Report:
        """The same interval lived on the lowest dice and on the highest."""
        worst, best = victims(scene, Dice(lambda *_: 1)), victims(scene, Dice(lambda *_: 10))
        parts = []
        for low, high in zip(worst, best, strict=True):
            hurt, months = is_hurt(low.character), self._live(low)
            self._live(high)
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

    def _live(self, harm: Harm) -> range:
        """All but the mind's own recovery, for which it returns the months."""
        harm.verdict, harm.tone = say("tick.passes"), "plain"
        perils = sorted(harm.character.suffers & HAZARDS)
        if perils and not is_dead(harm.character):
            harm.verdict, harm.tone = say("clock.left_out"), "bad"
            harm.tell(say("clock.turn_by_turn", condition=say(f"status.{perils[0]}")), "bad")
            return range(0)
        if not bleed(harm, self.seconds):
            mend_body(harm, self.seconds, self.surroundings, flat=self.flat)
        expire(harm, self.seconds)
        return quiet_months(harm, self.seconds)

    def _report(self, parts: list[Part]) -> Report:
        parts = [p if p.facts or p.steps else replace(p, verdict=say("clock.same")) for p in parts]
        # An NPC with no token is nobody whom the players can see.
        told = (
            replace(part, who=replace(part.who, hidden=True))
            if part.who.npc and not part.who.token
            else part
            for part in parts
            if part.facts or part.steps or not part.who.npc
        )
        notes = [say("clock.flat_note", points=FLAT_RECOVERY)] * self.flat
        headlines = [say("clock.passes", time=calendar_time(self.seconds))]
        if self.surroundings != "normal":
            headlines.append(say(f"clock.surroundings.{self.surroundings}"))
        return Report(say("clock.title"), tuple(told), (*headlines, *notes), brief=True)


_ROLLED = ("bar.health.regained", "heal.wounds", "heal.left")


class RefreshMoxie(GmAction, frozen=True, tag="ep.refresh_moxie"):
    """EP-MOX-1. A point that was good for one session only (EP-SLV-3) goes."""

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        harms = victims(scene, dice)
        for harm in harms:
            moxie = harm.character.moxie
            harm.add(("moxie", "value"), moxie.max - moxie.value, MOST_MOXIE)
            harm.verdict = say("clock.moxie_full")
            harm.tell(say("clock.moxie", before=moxie.value, now=moxie.max), private=True)
        if not any(harm.effects for harm in harms):
            raise Refusal("moxie_full")
        parts = tuple(harm.part() for harm in harms if harm.effects)
        return conclude(Report(say("clock.refresh"), parts, terse=True), harms)
