"""Time passing: bleeding, fire and bad air do their damage, and conditions age and run out."""

from typing import Literal

from msgspec.structs import replace

from ...action import Action, Resolution, Scene
from ...dice import Dice
from ...effects import Add
from ...phrases import Refusal, say, verbatim
from ...report import Fact, Report, Step, Term
from ..armor import armor_rating
from ..conditions import TURNS_A_MINUTE, Moment
from ..durations import TURN
from ..figures import figure, has_body, is_organic
from ..hazards import BAD_AIR_DAMAGE, breath_target, fire_damage
from ..health import lose
from ..shock import is_convulsing, shock_penalty
from ..statuses import has_clocks, statuses
from .harm import Harm, conclude, end, victims
from .interval import age_lasting


class Tick(Action, frozen=True, tag="ep.tick"):
    """`whole_turn` is both moments at once, for a GM who lets time pass outside a combat."""

    moment: Literal[Moment, "whole_turn"]

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        harms = [harm for harm in victims(scene, dice) if has_clocks(harm.character)]
        for harm in harms:
            harm.verdict, harm.tone = say("tick.passes"), "plain"
            if self.moment != "phase_start" and has_body(harm.character):
                _bleed(harm)
                _burn(harm)
                _breathe(harm)
            self._age(harm)
            if self.moment != "phase_start":
                brief = {k: e for k, e in harm.character.ongoing().items() if e.counts_turns}
                age_lasting(harm, brief, TURN)
        if not any(harm.effects for harm in harms):
            raise Refusal("nothing_to_tick")
        parts = tuple(harm.part() for harm in harms if harm.facts)
        return conclude(Report(say(f"tick.{self.moment}"), parts, brief=True), harms)

    def _age(self, harm: Harm) -> None:
        before = harm.character
        aged = {
            key: replace(entry, age=entry.age + 1)
            for key, entry in before.active.items()
            if entry.moment and self.moment in (entry.moment, "whole_turn")
        }
        for key in aged:
            path = ("conditions", key, "age")
            harm.effects.append(Add(harm.key, harm.actor.who, path, 1, in_entry=True))
        after = replace(before, conditions=before.conditions | aged)
        for kind in sorted(before.suffers - after.suffers):
            harm.facts.append(Fact(say("tick.ends", condition=say(f"status.{kind}")), "good"))
        if is_convulsing(before) and not is_convulsing(after):
            harm.facts.append(Fact(say("shock.recovers"), "good"))
        if 0 != (penalty := shock_penalty(after).value) != shock_penalty(before).value:
            harm.facts.append(Fact(say("shock.eases", penalty=penalty), "good"))


def _ages(harm: Harm, kind: str) -> list[int]:
    return [entry.age for entry in harm.character.active.values() if entry.kind == kind]


def _bleed(harm: Harm) -> None:
    """EP-DMG-6."""
    if "bleeding" in statuses(harm.character):
        harm.take(lose(harm.character, 1))


def _burn(harm: Harm) -> None:
    """EP-DMG-8. However often a character was set alight, there is one fire: the fiercest."""
    if ages := _ages(harm, "burning"):
        expression = fire_damage(max(ages))
        rolled = expression.roll(harm.dice, f"{harm.key}.fire")
        harm.facts.append(Fact(say("status.burning"), "bad"))
        harm.steps.append(Step(sum=Term(verbatim(str(expression)), rolled.total), dice=rolled.dice))
        dv = figure(say("status.burning"), rolled.total)
        harm.hit(dv, armor_rating(harm.character, "energy"), "fire")


def _breathe(harm: Harm) -> None:
    """EP-DMG-8. Corrosive air eats at machines too, but they need none to breathe."""
    if _ages(harm, "toxic_air"):
        harm.facts.append(Fact(say("status.toxic_air"), "bad"))
        harm.hit(figure(say("status.toxic_air"), BAD_AIR_DAMAGE), None, "air")
    if not is_organic(harm.character):
        return
    if ages := _ages(harm, "asphyxiating"):
        if (max(ages) + 1) % TURNS_A_MINUTE == 0:
            harm.facts.append(Fact(say("status.asphyxiating"), "bad"))
            harm.take(lose(harm.character, BAD_AIR_DAMAGE))
    elif (ages := _ages(harm, "suffocating")) and (
        target := breath_target(harm.character, max(ages) + 1)
    ):
        if harm.resist("breath", target).success:
            harm.facts.append(Fact(say("resist.breath.passed"), "good"))
        else:
            harm.effects += end(harm.key, harm.actor, "suffocating")
            harm.suffer("asphyxiating")
