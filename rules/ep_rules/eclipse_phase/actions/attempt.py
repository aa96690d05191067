"""What the actions that begin with one character's test have in common."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from ...action import Action, Actor, Resolution, Scene
from ...dice import Dice
from ...odds import percent
from ...phrases import Phrase, Refusal, say
from ...report import Fact, Part, Report, Step, Term
from ..checks import Check, TargetNumber, success_chance, winner, winning_chance
from ..circumstances import Circumstances, planned_seconds, task_seconds
from ..durations import work_time
from ..sheet import character_of
from ..statuses import helplessness
from ..tables import PROFILES, Basis
from ..targets import action_target
from .harm import Harm, conclude
from .rolls import Stake, merit, stake_of, target_line, with_margin


@dataclass(frozen=True, slots=True)
class Task:
    """A test ready to be rolled. Its `declared` circumstances hold its timeframe, if it has one."""

    stake: Stake
    declared: Circumstances

    def tell_time(self, own: Harm, check: Check) -> None:
        """EP-TEST-15."""
        if seconds := task_seconds(self.declared, check):
            own.tell(say("test.takes" if check.success else "test.wastes", time=work_time(seconds)))

    def foresee(self, scene: Scene, *facts: Phrase, against: TargetNumber | None = None) -> Part:
        told = list(facts)
        if seconds := planned_seconds(self.declared):
            told.insert(0, say("deed.timeframe", time=work_time(seconds)))
        if against and scene.table.odds == "full":
            profile = PROFILES[scene.table.profile]
            odds = winning_chance(self.stake.target.value, against.value, profile)
            told.insert(0, say("deed.winning", percent=percent(odds)))
        return foresee(scene, "actor0", scene.actors[0], self.stake.target, told)


class Attempt(Action, frozen=True, kw_only=True):
    circumstances: Circumstances = Circumstances()
    ignore_modifiers: bool = False

    def task(self, scene: Scene, skill: str, *terms: Term, minutes: int = 0) -> Task:
        """`minutes` is the book's timeframe, which a declared one replaces."""
        actor, declared = sole_actor(scene), self.circumstances
        declared = replace(declared, timeframe_min=declared.timeframe_min or minutes)
        helpers = [helper.who for helper in scene.helpers]
        profile = PROFILES[scene.table.profile]
        target = action_target(character_of(actor), Basis(skill), declared, profile, helpers)
        stake = stake_of(scene, actor, target.plus(*terms), moxie=self.ignore_modifiers)
        return Task(stake, declared)


def sole_actor(scene: Scene, *, able: bool = True) -> Actor:
    if len(scene.actors) != 1:
        raise Refusal("one_actor")
    (actor,) = scene.actors
    character = character_of(actor)
    status = helplessness(character) or ("seizure" in character.suffers and "seizure")
    if status and able:
        raise Refusal("cannot_act", who=actor.who, status=say(f"status.{status}"))
    return actor


def subject_of(scene: Scene) -> tuple[str, Actor]:
    """The one target, or with none, whoever acts."""
    if len(scene.targets) > 1:
        raise Refusal("one_target")
    return next(iter(scene.slotted_targets()), ("actor0", scene.actors[0]))


def pair(scene: Scene, dice: Dice, subject: tuple[str, Actor]) -> tuple[Harm, Harm]:
    """The share of whoever acts, and their subject's, which may be the same."""
    own = Harm(scene, dice, "actor0", scene.actors[0])
    return own, own if subject[0] == own.key else Harm(scene, dice, *subject)


def finish(title: Phrase, shares: Iterable[Harm], *notes: Phrase) -> Resolution:
    harms = list(dict.fromkeys(shares))
    parts = tuple(harm.part() for harm in harms)
    return conclude(Report(title, parts, notes=notes), harms)


def oppose(
    name: str, label: Phrase, own: Harm, stake: Stake, other: Harm, against: TargetNumber
) -> tuple[Check, Check, str | None]:
    """EP-OPP-1: both rolls and the winner, "a" being `own`. Each side is offered Moxie."""
    profile = PROFILES[own.scene.table.profile]
    checks: dict[Harm, Check] = {}

    def roll(side: Harm, rival: Harm, stake: Stake) -> Check:
        def score(check: Check) -> int:
            # An offer must not give away the roll of a token that its reader cannot see.
            won = None if rival.actor.who.hidden else winner(check, checks[rival], profile)
            return {"a": 1, "b": -1, None: 0}[won]

        def outcome(check: Check) -> Phrase:
            if score(check) == score(checks[side]):
                return with_margin(check)
            turn = "win" if score(check) > 0 else "deadlock"
            return say(f"moxie.turn.{turn}", result=with_margin(check))

        def worth(check: Check) -> tuple[int, ...]:
            return (score(check), *merit(check))

        checks[side] = side.roll(name, label, stake, worth=worth, outcome=outcome)
        return checks[side]

    mine, theirs = roll(own, other, stake), roll(other, own, Stake(against))
    return mine, theirs, winner(mine, theirs, profile)


def chance(scene: Scene, target: TargetNumber) -> Phrase:
    if scene.table.odds == "none":
        return say("forecast.target", target=target.value)
    return say("forecast.chance", percent=percent(success_chance(target.value)))


def foresee(
    scene: Scene, key: str, actor: Actor, target: TargetNumber, facts: Iterable[Phrase] = ()
) -> Part:
    step = Step(target.terms, target_line(target))
    return Part(key, actor.who, chance(scene, target), facts=tuple(map(Fact, facts)), steps=(step,))


def span(words: str, low: int, high: int) -> Phrase:
    most = say(words, count=max(0, high))
    return most if max(0, low) >= high else say("forecast.span", least=max(0, low), most=most)
