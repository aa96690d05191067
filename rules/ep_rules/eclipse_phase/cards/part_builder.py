"""One character's share of an action: what the card says of them, their rolls, the effects."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import to_builtins

from ep_rules.action import ActionContext, Actor, Resolution
from ep_rules.bounds import LONGEST_NAME, MOST_POINTS, Record
from ep_rules.dice import Dice
from ep_rules.effects import Add, Effect, Enter, Reset, Set
from ep_rules.expression import Expression
from ep_rules.phrases import Phrase, say
from ep_rules.report import MOST_FACTS, Fact, Offer, Part, Report, Step, Term, Tone

from ..core.checks import Check, TargetNumber
from ..core.sustained import interrupted
from ..model.character import character_of
from ..model.conditions import OF_THE_EGO, ConditionKind
from ..model.ongoing import Ongoing
from ..model.tables import profile_of
from .ongoing_labels import label, with_time
from .rolls import (
    Rank,
    Roll,
    TargetWithMoxie,
    answered,
    margin,
    moxie_costs,
    moxie_offers,
    moxie_spent,
    rank_by_margin,
    roll_d100,
    with_margin,
)
from .rolls import verdict as verdict_of


class PartBuilder:
    """Gathers one part of a card. Do things to it, then call `part` once."""

    def __init__(self, context: ActionContext, dice: Dice, key: str, actor: Actor) -> None:
        self.context, self.dice, self.key, self.actor = context, dice, key, actor
        self.profile = profile_of(context)
        # As they were when the dice fell, which is what their own rolls are judged on.
        self.at_roll = character_of(actor)
        # As the result finds them, and as they stand after what has been done to them so far.
        self.at_apply = self.character = character_of(actor.at_apply)
        self.verdict: Phrase = say("damage.unharmed")
        self.tone: Tone = "good"
        self.effects: list[Effect] = []
        self.facts: list[Fact] = []
        self.steps: list[Step] = []
        self.rolls: list[Roll] = []
        self.new_conditions: list[ConditionKind] = []
        # Points of Moxie that the same actor spends in another part of the card.
        self.spent_elsewhere = 0
        # The d100 that heads the part.
        self.main_roll: int | None = None
        # The rolls on which Moxie may be offered, once it is known how much is left.
        self._moxie_rolls: list[tuple[Roll, Rank, Callable[[Check], Phrase]]] = []

    @property
    def moxie_spent(self) -> int:
        return self.spent_elsewhere + moxie_spent(self.rolls)

    @property
    def has_collapsed(self) -> bool:
        """Whether the verdict is a state, such as dead or catatonic, that no other should hide."""
        return self.verdict.key.startswith("status.")

    def add_fact(self, phrase: Phrase, tone: Tone = "plain", *, private: bool = False) -> None:
        self.facts.append(Fact(phrase, tone, private))

    def remove_facts(self, *keys: str) -> None:
        """Take back the facts that are about to be told afresh."""
        self.facts = [fact for fact in self.facts if fact.phrase.key not in keys]

    def add(self, path: tuple[str, ...], amount: int, ceiling: int = MOST_POINTS) -> None:
        if amount:
            self.effects.append(Add(self.key, self.actor.who, path, amount, ceiling))

    def reset(self, path: tuple[str, ...], to: int = 0, ceiling: int = MOST_POINTS) -> None:
        """Start a count or a timer afresh."""
        self.effects.append(Reset(self.key, self.actor.who, path, to, ceiling))

    def reduce(self, path: tuple[str, ...], most: int | None, had: int, phrase_key: str) -> int:
        """Take up to `most` off a counter, or with None, everything. Returns what is left."""
        if most is None:
            self.reset(path)
        else:
            self.add(path, -most)
        if removed := had if most is None else min(most, had):
            self.add_fact(say(phrase_key, count=removed), "good", private=True)
        return had - removed

    def add_and_report(
        self, path: tuple[str, ...], amount: int, phrase_key: str, tone: Tone
    ) -> None:
        """Move a counter, and say by how much."""
        if amount:
            self.add(path, amount)
            self.add_fact(say(phrase_key, count=abs(amount)), tone, private=True)

    def set(self, path: tuple[str, ...], value: object, *, in_entry: bool = False) -> None:
        self.effects.append(Set(self.key, self.actor.who, path, value, in_entry=in_entry))

    def age(self, collection: str, key: str, by: int, ceiling: int = MOST_POINTS) -> None:
        path = (collection, key, "age")
        self.effects.append(Add(self.key, self.actor.who, path, by, ceiling, in_entry=True))

    def add_entry(
        self, collection: str, name: str, entry: Record, *, leaving_out: tuple[str, ...]
    ) -> None:
        """An amendment rewrites the entry, all `but` the fields that later play may have moved."""
        stored = {
            field: value for field, value in to_builtins(entry).items() if field not in leaving_out
        }
        self.effects.append(Enter(self.key, self.actor.who, (collection,), name, stored))

    def add_ongoing(self, name: str, entry: Ongoing, tone: Tone | None = None) -> None:
        """Give them something that lasts. With a `tone`, the card says so."""
        self.add_entry("lasting", name, entry, leaving_out=("age", "ended"))
        if tone:
            self.add_fact(with_time(entry), tone, private=True)

    def end_ongoing(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.set(("lasting", key, "ended"), True, in_entry=True)

    def roll_expression(self, name: str, expression: Expression, reason: Phrase) -> int:
        rolled = expression.roll(self.dice, f"{self.key}.{name}")
        if rolled.dice:
            phrase = say("deed.dice", reason=reason, dice=str(expression)[:LONGEST_NAME])
            self.steps.append(Step(sum=Term(phrase, rolled.total), dice=rolled.dice))
        return rolled.total

    def add_condition(self, kind: ConditionKind, **timing: int) -> None:
        if kind not in self.new_conditions:
            self.new_conditions.append(kind)
            self.effects.append(begin_condition(self.key, self.actor, kind, **timing))
            self.add_fact(say(f"status.{kind}"), "bad")

    def end_condition(self, kind: ConditionKind) -> None:
        self.effects += end_condition(self.key, self.actor.at_apply, kind)

    def resist(self, test: str, target: TargetNumber, cause: str = "") -> Check:
        return self.roll(
            ".".join(filter(None, (cause, test))),
            say(f"resist.{test}.name"),
            TargetWithMoxie(target),
            rank=lambda check: (check.success,),
            outcome=lambda _: say(f"resist.{test}.passed"),
        )

    def roll(
        self,
        name: str,
        label: Phrase,
        roll_target: TargetWithMoxie,
        *,
        rank: Rank = rank_by_margin,
        outcome: Callable[[Check], Phrase] = with_margin,
    ) -> Check:
        """A d100 on which Moxie is offered wherever it would raise the `worth`."""
        die = f"{self.key}.{name}"
        roll = roll_d100(
            self.context, self.dice, die, roll_target.target, before=roll_target.before
        )
        self.record_roll(roll, label)
        self._moxie_rolls.append((roll, rank, outcome))
        return roll.check

    def set_main_roll(
        self, check: Check, verdict: Phrase | None = None, tone: Tone | None = None
    ) -> None:
        """Head the part with this roll, keeping word of a collapse."""
        if self.has_collapsed:
            self.add_fact(self.verdict, "bad")
        self.main_roll, self.verdict = check.roll, verdict or verdict_of(check)
        self.tone = tone or ("good" if check.success else "bad")
        target = say("forecast.target", target=check.target)
        self.facts[:0] = [Fact(target, private=True), Fact(margin(check), private=True)]

    def record_roll(self, roll: Roll, label: Phrase) -> None:
        self.rolls.append(roll)
        self.steps.append(roll.result_step(label))
        if roll.moxie:
            self.add_fact(roll.moxie_note())

    def _offers(self) -> Iterator[Offer]:
        for roll, rank, describe in self._moxie_rolls:
            yield from moxie_offers(
                self.actor, roll, self.profile, spent=self.moxie_spent, rank=rank, describe=describe
            )

    def part(self, first: Iterable[Offer] = ()) -> Part:
        ended = interrupted(self.at_apply, self.character, self.new_conditions)
        self.end_ongoing(ended)
        for entry in ended.values():
            if not entry.lapsed:
                self.add_fact(say("tick.ends", condition=label(entry)), "bad", private=True)
        self.effects += moxie_costs(self.key, self.actor, self.rolls)
        return Part(
            self.key,
            self.actor.who,
            self.verdict,
            self.tone,
            self.main_roll,
            facts=tuple(self.facts[:MOST_FACTS]),
            steps=tuple(self.steps),
            offers=(*first, *self._offers()),
        )


def begin_condition(part: str, actor: Actor, kind: ConditionKind, **timing: int) -> Enter:
    """`clock` may give the entry an `age` or a `duration`."""
    morph = None if kind in OF_THE_EGO else character_of(actor).morph_id
    return Enter(part, actor.who, ("conditions",), kind, {"kind": kind, "morph": morph, **timing})


def end_condition(part: str, actor: Actor, kind: ConditionKind) -> list[Set]:
    """Even the entries that are over, in case what ended them is undone."""
    character = character_of(actor)
    return [
        Set(part, actor.who, ("conditions", key, "ended"), True, in_entry=True)
        for key, entry in character.conditions.items()
        if entry.kind == kind and entry.morph in (None, character.morph_id)
    ]


def builders_for(context: ActionContext, dice: Dice) -> list[PartBuilder]:
    return [PartBuilder(context, dice, key, actor) for key, actor in context.slotted_actors()]


def resolution_of(report: Report, builders: list[PartBuilder]) -> Resolution:
    effects = tuple(effect for builder in builders for effect in builder.effects)
    return Resolution(
        report, effects, answered(roll for builder in builders for roll in builder.rolls)
    )


def build_resolution(title: Phrase, involved: Iterable[PartBuilder], *notes: Phrase) -> Resolution:
    builders = list(dict.fromkeys(involved))
    parts = tuple(builder.part() for builder in builders)
    return resolution_of(Report(title, parts, notes=notes), builders)
