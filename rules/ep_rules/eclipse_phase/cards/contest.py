"""Builds the rows and headlines of a test's card, for one roller, a group or two opposed sides."""

from collections.abc import Iterator

from msgspec import Struct

from ep_rules.action import Actor
from ep_rules.effects import Add
from ep_rules.phrases import Phrase, say
from ep_rules.report import Fact, Part
from ep_rules.visibility import is_seen

from ..core.checks import Check, variable_outcome, win_score, winner
from ..core.circumstances import Circumstances, sprint_metres, time_taken
from ..core.statuses import helplessness
from ..model.character import character_of
from ..model.tables import Profile
from .rolls import Roll, answered, margin, moxie_costs, moxie_offers, verdict, with_opposed_outcome


class Contestant(Struct, frozen=True):
    """Someone in a test. `result` is their roll, or a phrase that says why they did not roll."""

    key: str
    actor: Actor
    result: Roll | Phrase

    @property
    def roll(self) -> Roll | None:
        return self.result if isinstance(self.result, Roll) else None

    @property
    def check(self) -> Check | None:
        return self.roll.check if self.roll else None


class Contest(Struct, frozen=True):
    """A test that has been rolled. Each of the `rollers` is compared with each of the `opponents`.

    A `simple` test cannot fail (EP-TEST-14), and a `variable` one has no winner (EP-OPP-4).
    """

    rollers: tuple[Contestant, ...]
    opponents: tuple[Contestant, ...]
    profile: Profile
    declared: Circumstances
    simple: bool
    variable: bool

    def headlines(self, exempt: frozenset[str]) -> tuple[Phrase, ...]:
        pairs = ((a, b) for a in self.rollers for b in self.opponents)
        return tuple(self._headline(a, b) for a, b in pairs if exempt.isdisjoint((a.key, b.key)))

    def parts(self) -> tuple[Part, ...]:
        return (
            *(self._part(each, self.opponents, is_roller=True) for each in self.rollers),
            *(self._part(each, self.rollers, is_roller=False) for each in self.opponents),
        )

    def costs(self) -> list[Add]:
        """Return the effects that pay for the Moxie spent."""
        everyone = (*self.rollers, *self.opponents)
        return [cost for c in everyone for cost in moxie_costs(c.key, c.actor, [c.roll])]

    def answered(self) -> frozenset[str]:
        return answered(each.roll for each in (*self.rollers, *self.opponents))

    def _headline(self, a: Contestant, b: Contestant) -> Phrase:
        outcome = (
            variable_outcome(a.check, b.check)
            if self.variable
            else winner(a.check, b.check, self.profile) or "deadlock"
        )
        if outcome not in ("a", "b"):
            return say(f"opposed.{outcome}", first=a.actor.who, second=b.actor.who)
        first, second = (a, b) if outcome == "a" else (b, a)
        key = "opposed.alone" if self.variable else "opposed.wins"
        return say(key, first=first.actor.who, second=second.actor.who)

    def _part(self, own: Contestant, rivals: tuple[Contestant, ...], *, is_roller: bool) -> Part:
        if isinstance(own.result, Phrase):
            return Part(own.key, own.actor.who, own.result)
        roll = own.result
        # A Moxie offer must not give away the roll of a token that its reader cannot see.
        seen = [] if self.variable else [r.check for r in rivals if is_seen(r.actor.who)]

        def score(check: Check) -> int:
            return sum(win_score(check, rival, self.profile) for rival in seen)

        def rank(check: Check) -> tuple[int, ...]:
            if check.success:
                return (score(check), 1, check.critical, check.margin)
            return (score(check), 0, -check.critical, -check.severe)

        def describe(check: Check) -> Phrase:
            phrase = say(
                "test.with_margin", verdict=self._verdict(check, is_roller), margin=check.margin
            )
            return with_opposed_outcome(phrase, score(roll.check), score(check), len(seen))

        return Part(
            own.key,
            own.actor.who,
            self._verdict(roll.check, is_roller),
            "good" if roll.check.success else "plain" if self.simple and is_roller else "bad",
            roll.check.roll,
            tuple(self._facts(own.actor, roll, is_roller)),
            (roll.step(),),
            tuple(
                moxie_offers(own.actor, roll, self.profile, spent=0, rank=rank, describe=describe)
            ),
        )

    def _verdict(self, check: Check, is_roller: bool) -> Phrase:
        if not (self.simple and is_roller):
            return verdict(check)
        return say(f"test.{'critical_' if check.critical else ''}{check.quality}")

    def _facts(self, actor: Actor, roll: Roll, is_roller: bool) -> Iterator[Fact]:
        check = roll.check
        # With more than two rows the working is folded, so show the target number here.
        if len(self.rollers) + len(self.opponents) > 2:
            yield Fact(say("forecast.target", target=check.target), private=True)
        yield Fact(margin(check), private=True)
        if check.excellent:
            yield Fact(say("test.excellent"), "good", private=True)
        if check.severe:
            yield Fact(say("test.severe"), "bad", private=True)
        if roll.moxie:
            yield Fact(roll.moxie_note())
        if is_roller and self.declared.sprint:
            yield Fact(say("test.sprint", metres=sprint_metres(check)))
        if is_roller and self.declared.timeframe_min:
            yield Fact(time_taken(self.declared, check))
        if status := helplessness(character_of(actor)):
            yield Fact(say(f"status.{status}"), "bad")
