"""Shared code for actions that are one character's skill test, such as first aid or hacking."""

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
    """A test that is ready to roll: its target number, and the circumstances with its timeframe.

    If the patient's wounds or stress affect the test, `without_patient` is the same test without
    them. It is previewed for a player who may not know the patient's numbers.
    """

    roll_target: TargetWithMoxie
    declared: Circumstances
    without_patient: "Task | None" = None

    def report_time(
        self, own: PartBuilder, check: Check, patient: PartBuilder | None = None
    ) -> None:
        """Add the time that the task took to the card (EP-TEST-15).

        A time that would reveal an NPC patient's stress or damage goes privately on that NPC's row.
        """
        if task_seconds(self.declared, check):
            phrase = time_taken(self.declared, check)
            if self.without_patient and patient and not shows_figures(patient.actor.who):
                patient.add_fact(phrase, private=True)
            else:
                own.add_fact(phrase)

    def preview(
        self, context: ActionContext, *facts: Phrase, against: TargetNumber | None = None
    ) -> Part:
        """Return the actor's row of the preview. `against` is an opponent's target number."""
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
    """The base of such actions. `ignore_modifiers` spends a point of Moxie before the roll."""

    circumstances: Circumstances = Circumstances()
    ignore_modifiers: bool = False

    def task(self, context: ActionContext, skill: str, *terms: Term, minutes: int = 0) -> Task:
        """Prepare the actor's test of `skill`, with `terms` as extra modifiers.

        `minutes` is the book's timeframe, which is used unless the dialog gives another.
        """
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
        """Prepare a test on a patient, whose condition sets the `state` terms and `minutes`."""
        task = self.task(context, skill, *state, *terms, minutes=minutes)
        return replace(task, without_patient=self.task(context, skill, *terms))


def sole_actor(context: ActionContext, *, able: bool = True) -> Actor:
    """Return the only actor. Refuse a group, or if `able` is set, someone who cannot act."""
    if len(context.actors) != 1:
        raise Refusal("one_actor")
    (actor,) = context.actors
    character = character_of(actor)
    status = helplessness(character) or ("seizure" in character.condition_kinds and "seizure")
    if status and able:
        raise Refusal("cannot_act", who=actor.who, status=say(f"status.{status}"))
    return actor


def subject_of(context: ActionContext) -> tuple[str, Actor]:
    """Return the key and actor of the only target, or of whoever acts if there is no target."""
    if len(context.targets) > 1:
        raise Refusal("one_target")
    return next(iter(context.slotted_targets()), ("actor0", context.actors[0]))


def actor_and_subject(
    context: ActionContext, dice: Dice, subject: tuple[str, Actor]
) -> tuple[PartBuilder, PartBuilder]:
    """Return builders for the actor's row and the subject's: one builder if they are the same."""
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
    """Roll an opposed test and offer both sides Moxie (EP-OPP-1).

    Returns both rolls and the winner, which is "a" for `own` and "b" for `other`.
    """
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
