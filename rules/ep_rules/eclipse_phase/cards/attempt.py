"""What the actions that begin with one character's test have in common."""

from msgspec import Struct
from msgspec.structs import replace

from ep_rules.action import Action, ActionContext, Actor
from ep_rules.dice import Dice
from ep_rules.odds import percent
from ep_rules.phrases import Phrase, Refusal, say
from ep_rules.report import Part, Term
from ep_rules.visibility import is_known_to_sender, is_seen, shows_figures

from ..core.checks import Check, Side, TargetNumber, win_score, winner, winning_chance
from ..core.circumstances import Circumstances, planned_seconds, task_seconds, time_taken
from ..core.statuses import helplessness
from ..core.target_numbers import action_target
from ..model.character import character_of
from ..model.durations import work_time
from ..model.tables import Basis, profile_of
from .part_builder import PartBuilder
from .previews import preview_test
from .rolls import (
    TargetWithMoxie,
    rank_by_margin,
    target_with_moxie,
    with_margin,
    with_opposed_outcome,
)


class Task(Struct, frozen=True):
    """A test ready to be rolled. Its `declared` circumstances hold its timeframe, if it has one.

    One that depends on a patient's figures also holds what it would be `unexamined`, without them.
    """

    roll_target: TargetWithMoxie
    declared: Circumstances
    without_patient: "Task | None" = None

    def report_time(
        self, own: PartBuilder, check: Check, patient: PartBuilder | None = None
    ) -> None:
        """EP-TEST-15. A time that measures an NPC's stress or damage goes on that NPC's row."""
        if task_seconds(self.declared, check):
            phrase = time_taken(self.declared, check)
            if self.without_patient and patient and not shows_figures(patient.actor.who):
                patient.add_fact(phrase, private=True)
            else:
                own.add_fact(phrase)

    def preview(
        self, context: ActionContext, *facts: Phrase, against: TargetNumber | None = None
    ) -> Part:
        if self.without_patient and not is_known_to_sender(subject_of(context)[1]):
            return self.without_patient.preview(
                context, *facts, say("deed.unexamined"), against=against
            )
        lines = list(facts)
        if seconds := planned_seconds(self.declared):
            lines.insert(0, say("deed.timeframe", time=work_time(seconds)))
        if against and context.settings.odds == "full":
            odds = winning_chance(self.roll_target.target.value, against.value, profile_of(context))
            lines.insert(0, say("deed.winning", percent=percent(odds)))
        return preview_test(context, "actor0", context.actors[0], self.roll_target.target, lines)


class Attempt(Action, frozen=True, kw_only=True):
    circumstances: Circumstances = Circumstances()
    ignore_modifiers: bool = False

    def task(self, context: ActionContext, skill: str, *terms: Term, minutes: int = 0) -> Task:
        """`minutes` is the book's timeframe, which a declared one replaces."""
        actor, declared = sole_actor(context), self.circumstances
        declared = replace(declared, timeframe_min=declared.timeframe_min or minutes)
        helpers = [helper.who for helper in context.helpers]
        character, profile = character_of(actor), profile_of(context)
        target = action_target(character, Basis(skill), declared, profile, helpers)
        roll_target = target_with_moxie(
            context, actor, target.plus(*terms), moxie=self.ignore_modifiers
        )
        return Task(roll_target, declared)

    def treatment(
        self,
        context: ActionContext,
        skill: str,
        *terms: Term,
        state: tuple[Term, ...],
        minutes: int,
    ) -> Task:
        """A task whose `state` terms and `minutes` come from the patient's figures."""
        task = self.task(context, skill, *state, *terms, minutes=minutes)
        return replace(task, without_patient=self.task(context, skill, *terms))


def sole_actor(context: ActionContext, *, able: bool = True) -> Actor:
    if len(context.actors) != 1:
        raise Refusal("one_actor")
    (actor,) = context.actors
    character = character_of(actor)
    status = helplessness(character) or ("seizure" in character.condition_kinds and "seizure")
    if status and able:
        raise Refusal("cannot_act", who=actor.who, status=say(f"status.{status}"))
    return actor


def subject_of(context: ActionContext) -> tuple[str, Actor]:
    """The one target, or with none, whoever acts."""
    if len(context.targets) > 1:
        raise Refusal("one_target")
    return next(iter(context.slotted_targets()), ("actor0", context.actors[0]))


def actor_and_subject(
    context: ActionContext, dice: Dice, subject: tuple[str, Actor]
) -> tuple[PartBuilder, PartBuilder]:
    """The share of whoever acts, and their subject's, which may be the same."""
    own = PartBuilder(context, dice, "actor0", context.actors[0])
    return own, own if subject[0] == own.key else PartBuilder(context, dice, *subject)


def oppose(
    name: str,
    label: Phrase,
    own: PartBuilder,
    roll_target: TargetWithMoxie,
    other: PartBuilder,
    against: TargetNumber,
) -> tuple[Check, Check, Side | None]:
    """EP-OPP-1: both rolls and the winner, "a" being `own`. Each side is offered Moxie."""
    checks: dict[PartBuilder, Check] = {}

    def roll(side: PartBuilder, rival: PartBuilder, roll_target: TargetWithMoxie) -> Check:
        def score(check: Check) -> int:
            # An offer must not give away the roll of a token that its reader cannot see.
            return win_score(check, checks[rival], own.profile) if is_seen(rival.actor.who) else 0

        def outcome(check: Check) -> Phrase:
            return with_opposed_outcome(with_margin(check), score(checks[side]), score(check))

        def rank(check: Check) -> tuple[int, ...]:
            return (score(check), *rank_by_margin(check))

        checks[side] = side.roll(name, label, roll_target, rank=rank, outcome=outcome)
        return checks[side]

    mine, theirs = roll(own, other, roll_target), roll(other, own, TargetWithMoxie(against))
    return mine, theirs, winner(mine, theirs, own.profile)
