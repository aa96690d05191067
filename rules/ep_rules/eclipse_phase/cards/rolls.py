"""One d100 within an action: rolled, open to Moxie, and told."""

from collections.abc import Callable, Iterable, Iterator
from typing import get_args

from msgspec import Struct

from ep_rules.action import ActionContext, Actor
from ep_rules.dice import Dice, Die
from ep_rules.effects import Add
from ep_rules.phrases import Phrase, Refusal, say
from ep_rules.report import Offer, Step

from ..core.checks import Check, TargetNumber, judge, reading
from ..core.moxie import AfterRoll, Spend, ignore_modifiers, moxie_pool, spend
from ..model.character import MOST_MOXIE, character_of
from ..model.tables import Profile, profile_of

_AFTER_ROLL: tuple[AfterRoll, ...] = get_args(AfterRoll)


class Roll(Struct, frozen=True):
    """`check` is the result after Moxie; `moxie` is what the point was spent on, if one was."""

    target: TargetNumber
    die: Die
    check: Check
    moxie: Spend | None

    def step(self, label: Phrase | None = None, result: Phrase | None = None) -> Step:
        return self.target.step(label, result, (self.die,))

    def result_step(self, label: Phrase) -> Step:
        """The working, then the roll and how it went."""
        result = say("test.rolled", roll=two_digits(self.check.roll), verdict=verdict(self.check))
        return self.step(label, result)

    def moxie_note(self) -> Phrase:
        return say(f"moxie.spent.{self.moxie}", roll=two_digits(reading(self.die)))


class TargetWithMoxie(Struct, frozen=True):
    """A target number, and the point of Moxie that has eased it, if one has."""

    target: TargetNumber
    before: Spend | None = None


Rank = Callable[[Check], tuple[int, ...]]


def target_with_moxie(
    context: ActionContext, actor: Actor, target: TargetNumber, *, moxie: bool
) -> TargetWithMoxie:
    """EP-MOX-2. A point is not taken when it would leave the target number as it is."""
    if not moxie or (eased := ignore_modifiers(target, profile_of(context))).value == target.value:
        return TargetWithMoxie(target)
    require_moxie(actor)
    return TargetWithMoxie(eased, "ignore_modifiers")


def require_moxie(actor: Actor, points: int = 1) -> None:
    if moxie_pool(character_of(actor)) < points:
        raise Refusal("cannot_pay", who=actor.who, resource=say("moxie.name"))


def rank_by_margin(check: Check) -> tuple[int, ...]:
    """For a roll whose criticals and every 10 of margin count."""
    sign = 1 if check.success else -1
    return (sign, sign * check.critical, sign * (check.margin // 10))


def margin(check: Check) -> Phrase:
    return say("test.mos" if check.success else "test.mof", margin=check.margin)


def with_opposed_outcome(result: Phrase, was: int, now: int, rivals: int = 1) -> Phrase:
    """What a point of Moxie would give, where the edge over one's rivals `was` and is `now`."""
    if now == was:
        return result
    turn = "ahead" if rivals > 1 else "win" if now > 0 else "deadlock"
    return say(f"moxie.turn.{turn}", result=result)


def with_margin(check: Check) -> Phrase:
    return say("test.with_margin", verdict=verdict(check), margin=check.margin)


def roll_d100(
    context: ActionContext,
    dice: Dice,
    name: str,
    target: TargetNumber,
    *,
    before: Spend | None = None,
) -> Roll:
    """EP-MOX-1: one point a roll, so a point spent `before` it rules out an answer after it."""
    profile = profile_of(context)
    die = dice.roll(name, 100)
    natural = judge(reading(die), target=target.value, profile=profile)
    choice = context.answers.get(name)
    if before is None and choice in _AFTER_ROLL:
        changed = spend(natural, choice, profile)
        # An amendment can leave an answer with nothing to do; the point then goes back.
        return Roll(target, die, changed, choice if changed != natural else None)
    return Roll(target, die, natural, before)


def answered(rolls: Iterable[Roll | None]) -> frozenset[str]:
    return frozenset(r.die.name for r in rolls if r and r.moxie in _AFTER_ROLL)


def moxie_change(part: str, actor: Actor, points: int, cost: Phrase | None = None) -> Add:
    """A point that is gained may take the pool past the stat (EP-SLV-3)."""
    return Add(part, actor.who, ("moxie", "value"), points, MOST_MOXIE, cost, in_pool=True)


def moxie_cost(part: str, actor: Actor) -> Add:
    return moxie_change(part, actor, -1, say("moxie.name"))


def moxie_costs(part: str, actor: Actor, rolls: Iterable[Roll | None]) -> list[Add]:
    """One for each point, since each is paid when it is spent."""
    return [moxie_cost(part, actor)] * moxie_spent(rolls)


def moxie_spent(rolls: Iterable[Roll | None]) -> int:
    return len([roll for roll in rolls if roll and roll.moxie])


def moxie_offers(
    actor: Actor,
    roll: Roll,
    profile: Profile,
    *,
    spent: int,
    rank: Rank,
    describe: Callable[[Check], Phrase],
) -> Iterator[Offer]:
    """Each use of a point that would leave the roller better off, as `worth` measures it."""
    if roll.moxie is not None or moxie_pool(character_of(actor)) <= spent:
        return
    as_rolled = rank(roll.check)
    for choice in _AFTER_ROLL:
        changed = spend(roll.check, choice, profile)
        if changed is not roll.check and rank(changed) > as_rolled:
            label = say(f"moxie.offer.{choice}", roll=two_digits(changed.roll))
            yield Offer(roll.die.name, choice, label, describe(changed))


def verdict(check: Check) -> Phrase:
    critical = "critical_" if check.critical else ""
    return say(f"test.{critical}{'success' if check.success else 'failure'}")


def two_digits(roll: int) -> str:
    return f"{roll:02}"
