"""Time passing: bleeding, fire and bad air do their damage, and conditions age and run out."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.action import Action, Resolution, Scene
from ep_rules.bounds import Key
from ep_rules.dice import Dice
from ep_rules.phrases import Refusal, say, verbatim
from ep_rules.report import Report, Step, Term

from ..cards.harm import drain, inflict_hit
from ..cards.part_builder import Share, conclude, shares_of
from ..core.armor import armor_rating
from ..core.hazards import BAD_AIR_DAMAGE, breath_target, fire_damage
from ..core.shock import is_convulsing, shock_penalty
from ..core.stats import figure, has_body, is_organic
from ..core.statuses import has_clocks, statuses
from ..model.character import MOST_CONDITIONS
from ..model.conditions import Beat
from ..model.durations import TURN, TURNS_A_MINUTE
from ..recovery.elapsed_time import age_lasting, tell_ended


class Tick(Action, frozen=True, tag="ep.tick"):
    """At this `moment` of a fight, the actors bleed, burn or choke, and their conditions age.

    `whole_turn` is both moments at once, for a GM who lets time pass outside a combat. With
    `restores`, the moment has not come after all, and those conditions get its tick back.
    """

    moment: Literal[Beat, "whole_turn"]
    restores: Annotated[tuple[Key, ...], Meta(max_length=MOST_CONDITIONS)] = ()

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        if self.restores:
            return self._restore(shares_of(scene, dice))
        shares = [share for share in shares_of(scene, dice) if has_clocks(share.character)]
        for share in shares:
            share.verdict, share.tone = say("tick.passes"), "plain"
            if self.moment != "phase_start" and has_body(share.character):
                _bleed(share)
                _burn(share)
                _breathe(share)
            self._age(share)
            if self.moment != "phase_start":
                brief = {k: e for k, e in share.character.ongoing().items() if e.counts_turns}
                age_lasting(share, brief, TURN)
        if not any(share.effects for share in shares):
            raise Refusal("nothing_to_tick")
        parts = tuple(share.part() for share in shares if share.facts)
        return conclude(Report(say(f"tick.{self.moment}"), parts, brief=True), shares)

    def _restore(self, shares: list[Share]) -> Resolution:
        for share in shares:
            share.verdict, share.tone = say("tracker.overtaken.waits"), "plain"
            for key in self.restores:
                entry = share.character.conditions.get(key)
                if entry and entry.lapsed and not entry.ended:
                    share.age("conditions", key, -1)
                    kind = say(f"status.{entry.kind}")
                    share.tell(say("tracker.overtaken.holds", condition=kind), "good")
        if not (parts := tuple(share.part() for share in shares if share.effects)):
            raise Refusal("nothing_to_tick")
        return conclude(Report(say("tracker.overtaken.title"), parts, brief=True), shares)

    def _age(self, share: Share) -> None:
        before = share.character
        aged = {
            key: replace(entry, age=entry.age + 1)
            for key, entry in before.active.items()
            if entry.moment and self.moment in (entry.moment, "whole_turn")
        }
        for key in aged:
            share.age("conditions", key, 1)
        after = replace(before, conditions=before.conditions | aged)
        tell_ended(share, before, after)
        if is_convulsing(before) and not is_convulsing(after):
            share.tell(say("shock.recovers"), "good")
        if 0 != (penalty := shock_penalty(after).value) != shock_penalty(before).value:
            share.tell(say("shock.eases", penalty=penalty), "good")


def _ages(share: Share, kind: str) -> list[int]:
    return [entry.age for entry in share.character.active.values() if entry.kind == kind]


def _bleed(share: Share) -> None:
    """EP-DMG-6."""
    if "bleeding" in statuses(share.character):
        drain(share, 1)


def _burn(share: Share) -> None:
    """EP-DMG-8. However often a character was set alight, there is one fire: the fiercest."""
    if ages := _ages(share, "burning"):
        expression = fire_damage(max(ages))
        rolled = expression.roll(share.dice, f"{share.key}.fire")
        share.tell(say("status.burning"), "bad")
        share.steps.append(
            Step(sum=Term(verbatim(str(expression)), rolled.total), dice=rolled.dice)
        )
        dv = figure(say("status.burning"), rolled.total)
        inflict_hit(share, dv, armor_rating(share.character, "energy"), "fire")


def _breathe(share: Share) -> None:
    """EP-DMG-8. Corrosive air eats at machines too, but they need none to breathe."""
    if _ages(share, "toxic_air"):
        share.tell(say("status.toxic_air"), "bad")
        inflict_hit(share, figure(say("status.toxic_air"), BAD_AIR_DAMAGE), None, "air")
    if not is_organic(share.character):
        return
    if ages := _ages(share, "asphyxiating"):
        if (max(ages) + 1) % TURNS_A_MINUTE == 0:
            share.tell(say("status.asphyxiating"), "bad")
            drain(share, BAD_AIR_DAMAGE)
    elif (ages := _ages(share, "suffocating")) and (
        target := breath_target(share.character, max(ages) + 1)
    ):
        if share.resist("breath", target).success:
            share.tell(say("resist.breath.passed"), "good")
        else:
            share.end("suffocating")
            share.suffer("asphyxiating")
