"""Collects one character's row of a card, with their rolls and the effects on them."""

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
    rank_by_success,
    roll_d100,
    with_margin,
)
from .rolls import verdict as verdict_of


class PartBuilder:
    """Builds one character's `Part` and effects, as an action is worked out.

    Call its methods to roll dice, add facts and change the character, then call `part` once.
    `build_resolution` does that for a list of builders. Paths start at `actor.system`.
    """

    def __init__(self, context: ActionContext, dice: Dice, key: str, actor: Actor) -> None:
        self.context, self.dice, self.key, self.actor = context, dice, key, actor
        self.profile = profile_of(context)
        # The character when the dice were rolled. Their own rolls are judged on this.
        self.at_roll = character_of(actor)
        # `at_apply` is the character before this card's effects, and `character` is kept up to date
        # as damage and stress are applied.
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
        # The d100 that is shown beside the character's name.
        self.main_roll: int | None = None
        # Moxie offers are made last, when it is known how many points are left.
        self._moxie_rolls: list[tuple[Roll, Rank, Callable[[Check], Phrase]]] = []

    @property
    def moxie_spent(self) -> int:
        return self.spent_elsewhere + moxie_spent(self.rolls)

    @property
    def has_collapsed(self) -> bool:
        """Whether the verdict is a status, such as dead or catatonic, which must stay visible."""
        return self.verdict.key.startswith("status.")

    def add_fact(self, phrase: Phrase, tone: Tone = "plain", *, private: bool = False) -> None:
        """Add a short label to the row. Players do not see an NPC's `private` facts."""
        self.facts.append(Fact(phrase, tone, private))

    def remove_facts(self, *keys: str) -> None:
        """Remove the facts with these phrase keys, usually to replace them with newer ones."""
        self.facts = [fact for fact in self.facts if fact.phrase.key not in keys]

    def add(self, path: tuple[str, ...], amount: int, ceiling: int = MOST_POINTS) -> None:
        """Add to a counter, without mentioning it on the card."""
        if amount:
            self.effects.append(Add(self.key, self.actor.who, path, amount, ceiling))

    def reset(self, path: tuple[str, ...], to: int = 0, ceiling: int = MOST_POINTS) -> None:
        """Set a counter or a timer to `to`, whatever it was."""
        self.effects.append(Reset(self.key, self.actor.who, path, to, ceiling))

    def reduce(self, path: tuple[str, ...], most: int | None, had: int, phrase_key: str) -> int:
        """Lower a counter that stands at `had` by up to `most`, and report the amount.

        With None, the counter is cleared. Returns what is left.
        """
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
        """Add to a counter, and add a fact that gives the amount."""
        if amount:
            self.add(path, amount)
            self.add_fact(say(phrase_key, count=abs(amount)), tone, private=True)

    def set(self, path: tuple[str, ...], value: object, *, in_entry: bool = False) -> None:
        """Replace a stored value that is not a counter."""
        self.effects.append(Set(self.key, self.actor.who, path, value, in_entry=in_entry))

    def age(self, collection: str, key: str, by: int, ceiling: int = MOST_POINTS) -> None:
        """Add to the `age` of a condition or of an ongoing effect."""
        path = (collection, key, "age")
        self.effects.append(Add(self.key, self.actor.who, path, by, ceiling, in_entry=True))

    def add_entry(
        self, collection: str, name: str, entry: Record, *, leaving_out: tuple[str, ...]
    ) -> None:
        """Add an entry to a collection.

        An amendment writes the entry again, so name in `leaving_out` the fields that later play
        changes, such as its age.
        """
        stored = {
            field: value for field, value in to_builtins(entry).items() if field not in leaving_out
        }
        self.effects.append(Enter(self.key, self.actor.who, (collection,), name, stored))

    def add_ongoing(self, name: str, entry: Ongoing, tone: Tone | None = None) -> None:
        """Start an ongoing effect. If a `tone` is given, also add a fact about it."""
        self.add_entry("lasting", name, entry, leaving_out=("age", "ended"))
        if tone:
            self.add_fact(with_time(entry), tone, private=True)

    def end_ongoing(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.set(("lasting", key, "ended"), True, in_entry=True)

    def roll_expression(self, name: str, expression: Expression, reason: Phrase) -> int:
        """Roll dice such as 1d10+2, show them in the working, and return the total."""
        rolled = expression.roll(self.dice, f"{self.key}.{name}")
        if rolled.dice:
            phrase = say("deed.dice", reason=reason, dice=str(expression)[:LONGEST_NAME])
            self.steps.append(Step(sum=Term(phrase, rolled.total), dice=rolled.dice))
        return rolled.total

    def add_condition(self, kind: ConditionKind, **timing: int) -> None:
        """Give the character a condition, at most once on this card, and report it."""
        if kind not in self.new_conditions:
            self.new_conditions.append(kind)
            self.effects.append(begin_condition(self.key, self.actor, kind, **timing))
            self.add_fact(say(f"status.{kind}"), "bad")

    def end_condition(self, kind: ConditionKind) -> None:
        self.effects += end_condition(self.key, self.actor.at_apply, kind)

    def resist(self, test: str, target: TargetNumber, cause: str = "") -> Check:
        """Roll a pass-or-fail test. Its words are `resist.<test>.name` and `.passed`."""
        return self.roll(
            ".".join(filter(None, (cause, test))),
            say(f"resist.{test}.name"),
            TargetWithMoxie(target),
            rank=rank_by_success,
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
        """Roll a d100 and show it in the working. `name` identifies the die within this row.

        The card offers each use of Moxie that would raise the roll's `rank`, and `outcome`
        describes what that use would achieve.
        """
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
        """Show this roll and its verdict at the head of the row.

        If the verdict was a status such as dead, that is kept as a fact.
        """
        if self.has_collapsed:
            self.add_fact(self.verdict, "bad")
        self.main_roll, self.verdict = check.roll, verdict or verdict_of(check)
        self.tone = tone or ("good" if check.success else "bad")
        target = say("forecast.target", target=check.target)
        self.facts[:0] = [Fact(target, private=True), Fact(margin(check), private=True)]

    def record_roll(self, roll: Roll, label: Phrase) -> None:
        """Show a roll that was made elsewhere, and charge for any Moxie spent on it."""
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
        """Finish the row, with the offers `first` before those of Moxie.

        Call it only once, since it also adds the last effects: the Moxie to pay, and the end of any
        sleight that can no longer be sustained.
        """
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
    """Return the effect that starts a condition. `timing` may set its `age` or `duration`."""
    morph = None if kind in OF_THE_EGO else character_of(actor).morph_id
    return Enter(part, actor.who, ("conditions",), kind, {"kind": kind, "morph": morph, **timing})


def end_condition(part: str, actor: Actor, kind: ConditionKind) -> list[Set]:
    """Return the effects that end every condition of this kind.

    That includes those already over, since the card that ended them may later be undone.
    """
    character = character_of(actor)
    return [
        Set(part, actor.who, ("conditions", key, "ended"), True, in_entry=True)
        for key, entry in character.conditions.items()
        if entry.kind == kind and entry.morph in (None, character.morph_id)
    ]


def builders_for(context: ActionContext, dice: Dice) -> list[PartBuilder]:
    """Return a builder for each of the action's actors."""
    return [PartBuilder(context, dice, key, actor) for key, actor in context.slotted_actors()]


def resolution_of(report: Report, builders: list[PartBuilder]) -> Resolution:
    """Combine a finished report with its builders' effects. Their `part` must have been called."""
    effects = tuple(effect for builder in builders for effect in builder.effects)
    return Resolution(
        report, effects, answered(roll for builder in builders for roll in builder.rolls)
    )


def build_resolution(title: Phrase, involved: Iterable[PartBuilder], *notes: Phrase) -> Resolution:
    """Finish each builder's row, once even if it is listed twice, and return the whole result."""
    builders = list(dict.fromkeys(involved))
    parts = tuple(builder.part() for builder in builders)
    return resolution_of(Report(title, parts, notes=notes), builders)
