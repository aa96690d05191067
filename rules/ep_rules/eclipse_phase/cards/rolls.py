"""Rolls a d100 within an action, applies and offers Moxie, and puts the result into words."""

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
    """A rolled d100. `check` is its result after Moxie, and `moxie` is how a point was spent."""

    target: TargetNumber
    die: Die
    check: Check
    moxie: Spend | None

    def step(self, label: Phrase | None = None, result: Phrase | None = None) -> Step:
        return self.target.step(label, result, (self.die,))

    def result_step(self, label: Phrase) -> Step:
        """Return the working of the target number, followed by the roll and its verdict."""
        result = say("test.rolled", roll=two_digits(self.check.roll), verdict=verdict(self.check))
        return self.step(label, result)

    def moxie_note(self) -> Phrase:
        return say(f"moxie.spent.{self.moxie}", roll=two_digits(reading(self.die)))


class TargetWithMoxie(Struct, frozen=True):
    """A target number. `before` is set if a point of Moxie was spent on it before the roll."""

    target: TargetNumber
    before: Spend | None = None


# A sort key that says how good a roll is for its roller. Moxie is offered only if it raises this.
Rank = Callable[[Check], tuple[int, ...]]


def target_with_moxie(
    context: ActionContext, actor: Actor, target: TargetNumber, *, moxie: bool
) -> TargetWithMoxie:
    """Spend a point of Moxie to ignore modifiers, if `moxie` asks for that (EP-MOX-2).

    No point is spent if the target number would stay the same.
    """
    if not moxie or (eased := ignore_modifiers(target, profile_of(context))).value == target.value:
        return TargetWithMoxie(target)
    require_moxie(actor)
    return TargetWithMoxie(eased, "ignore_modifiers")


def require_moxie(actor: Actor, points: int = 1) -> None:
    if moxie_pool(character_of(actor)) < points:
        raise Refusal("cannot_pay", who=actor.who, resource=say("moxie.name"))


def rank_by_margin(check: Check) -> tuple[int, ...]:
    """The usual `Rank`: success first, then a critical, then each full 10 of margin."""
    sign = 1 if check.success else -1
    return (sign, sign * check.critical, sign * (check.margin // 10))


def rank_by_success(check: Check) -> tuple[int, ...]:
    """The `Rank` of a roll that only passes or fails."""
    return (check.success,)


def margin(check: Check) -> Phrase:
    return say("test.mos" if check.success else "test.mof", margin=check.margin)


def with_opposed_outcome(result: Phrase, was: int, now: int, rivals: int = 1) -> Phrase:
    """Add to a Moxie offer's `result` how it would change an opposed test, if it would.

    `was` and `now` are the roller's `win_score` without and with the point.
    """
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
    """Roll the die `name`, and apply any Moxie that its owner has chosen on the card.

    Only one point may go on a roll, so none is applied if one was spent `before` it (EP-MOX-1).
    """
    profile = profile_of(context)
    die = dice.roll(name, 100)
    natural = judge(reading(die), target=target.value, profile=profile)
    choice = context.answers.get(name)
    if before is None and choice in _AFTER_ROLL:
        changed = spend(natural, choice, profile)
        # After an amendment the chosen use may change nothing. The point is then not spent.
        return Roll(target, die, changed, choice if changed != natural else None)
    return Roll(target, die, natural, before)


def answered(rolls: Iterable[Roll | None]) -> frozenset[str]:
    """Return the names of the rolls whose Moxie answer was used, for `Resolution.answered`."""
    return frozenset(r.die.name for r in rolls if r and r.moxie in _AFTER_ROLL)


def moxie_change(part: str, actor: Actor, points: int, cost: Phrase | None = None) -> Add:
    """Return the effect that adds or spends Moxie. A gain may exceed the stat (EP-SLV-3)."""
    return Add(part, actor.who, ("moxie", "value"), points, MOST_MOXIE, cost, in_pool=True)


def moxie_cost(part: str, actor: Actor) -> Add:
    return moxie_change(part, actor, -1, say("moxie.name"))


def moxie_costs(part: str, actor: Actor, rolls: Iterable[Roll | None]) -> list[Add]:
    """Return one cost for each point spent on these rolls, since each is paid when it is chosen."""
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
    """Yield a button for each use of Moxie that would raise the roll's `rank`.

    `spent` is the points that the actor has already used on this card.
    """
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
