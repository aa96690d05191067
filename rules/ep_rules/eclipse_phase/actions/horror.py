"""A stress test (EP-STR-1), for one character or a group, with hardening (EP-STR-7)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ...action import Actor, GmAction, Resolution, Scene
from ...bounds import Key, Name
from ...dice import Dice
from ...effects import Add
from ...expression import Expression
from ...phrases import Phrase, Refusal, say
from ...report import Part, Report, Term
from ..character import MOST_MOXIE
from ..checks import TargetNumber
from ..figures import figure
from ..sheet import character_of
from ..statuses import statuses
from ..stress import HARDENED_AFTER, MIND, stress_value, take_stress
from ..targets import will_target
from .attempt import foresee, span
from .call import Call
from .harm import Harm, conclude, victims
from .rolls import Stake

_UNAWARE = {"unconscious", "asphyxiating", "incapacitated", "disabled", "dead", "destroyed"}


class FaceHorror(GmAction, frozen=True, tag="ep.stress"):
    """`cause` is a row of EP-STR-6, whose value `amount` replaces. Each rolls their own stress."""

    cause: Key | None = None
    amount: Name = ""
    modifier: Annotated[int, Meta(ge=-999, le=999)] = 0
    called: bool = False

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        value, call, harms = self._value(), Call(scene, self.called), victims(scene, dice)
        for harm in harms:
            if spared := self._spared(harm.actor):
                harm.verdict, harm.tone = spared, "plain"
                continue
            stake = call.stake(harm.key, harm.actor, self._target(harm.actor), moxie=False)
            if harm.key not in call.waiting:
                self._face(harm, stake, value)
        parts = tuple(call.waiting.get(harm.key) or harm.part() for harm in harms)
        done = conclude(Report(self._title(value), parts, brief=True), harms)
        return Resolution(done.report, done.effects, done.answered | call.answered)

    def forecast(self, scene: Scene) -> Report:
        value = self._value()
        low, high = (max(0, end) for end in value.extremes())

        def part(key: str, actor: Actor) -> Part:
            if spared := self._spared(actor):
                return Part(key, actor.who, spared)
            best, worst = (take_stress(character_of(actor), sv) for sv in (low, high))
            risks = [span("stress.traumas", best.traumas, worst.traumas)]
            if worst.sanity != "active":
                risks.append(say("forecast.perhaps", risk=say(f"status.{worst.sanity}")))
            return foresee(scene, key, actor, self._target(actor), risks)

        parts = tuple(part(f"actor{n}", actor) for n, actor in enumerate(scene.actors))
        headline = say("horror.on_failure", stress=span("stress.points", low, high))
        return Report(self._title(value), parts, (headline,), terse=True)

    def _value(self) -> Expression:
        if self.cause not in (None, *MIND.causes) or not (self.cause or self.amount.strip()):
            raise Refusal("no_cause")
        value = stress_value(self.amount.strip() or MIND.causes[self.cause or ""])
        if value.extremes()[1] < 0:
            raise Refusal("negative_damage")
        return value

    def _title(self, value: Expression) -> Phrase:
        cause = say(f"horror.cause.{self.cause}") if self.cause else say("horror.title")
        return say("deed.dice", reason=cause, dice=str(value))

    def _target(self, actor: Actor) -> TargetNumber:
        return will_target(character_of(actor)).plus(Term(say("reason.modifier"), self.modifier))

    def _spared(self, actor: Actor) -> Phrase | None:
        character = character_of(actor)
        if character.hardening.get(self.cause or "", 0) >= HARDENED_AFTER:
            return say("horror.immune")
        return say("horror.unaware") if _UNAWARE.intersection(statuses(character)) else None

    def _face(self, harm: Harm, stake: Stake, value: Expression) -> None:
        check = harm.roll(
            "roll",
            say("horror.title"),
            stake,
            worth=lambda check: (check.success,),
            outcome=lambda _: say("horror.no_stress"),
        )
        harm.shown, harm.verdict = check.roll, say("stress.unmoved")
        harm.tell(say("forecast.target", target=check.target), private=True)
        if not check.success:
            rolled = harm.throw("stress", value, say("stress.value"))
            harm.stress(figure(say("stress.value"), rolled).at_least(0))
        elif self.cause:
            _harden(harm, self.cause)


def _harden(harm: Harm, cause: str) -> None:
    passed, moxie = harm.character.hardening.get(cause, 0) + 1, harm.character.moxie
    harm.add(("hardening", cause), 1)
    if passed < HARDENED_AFTER:
        harm.tell(say("horror.hardening", passed=passed, needed=HARDENED_AFTER), private=True)
        return
    harm.tell(say("horror.hardened"), "bad")
    if moxie.max:
        lost = Add(harm.key, harm.actor.who, ("moxie", "max"), -1, MOST_MOXIE)
        harm.effects.append(lost)
        if moxie.value - harm.moxie_spent >= moxie.max:
            harm.effects.append(replace(lost, path=("moxie", "value")))
