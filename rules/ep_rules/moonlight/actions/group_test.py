"""One test for several characters, each with a pool of their own."""

from msgspec.structs import replace

from ep_rules.action import ActionContext, Actor, GmAction, Resolution
from ep_rules.bounds import Name
from ep_rules.dice import Dice
from ep_rules.moonlight_settings import DiceModifier, Score
from ep_rules.phrases import Phrase, Refusal, say
from ep_rules.report import Offer, Part, Report, Term

from ..assumptions import assumed
from ..checks import AVERAGE, rung_name
from ..names import skill_name
from .actor_pool import build_actor_pool, skill_term
from .attempt import AttemptPlan
from .choices import Draws, PoolChoices, draw_of
from .opposed import unskilled
from .roles import character, vehicle_used
from .team import Team


class GroupTest(GmAction, frozen=True, tag="ml.group_test"):
    """Each actor tests a `skill` against a `difficulty`, with `modifier` more dice (ML-TEST-1).

    A `called` test waits for each player to roll, and uses the traits that they have readied by
    then. Any other leaves those alone, since it may be secret. `draws` has further choices for
    each actor's pool, in order.
    """

    skill: Name
    difficulty: Score = AVERAGE
    modifier: DiceModifier = 0
    called: bool = False
    draws: Draws = ()

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        parts: list[Part] = []
        rolled: list[AttemptPlan] = []
        answered: set[str] = set()
        for key, actor, plan in self._plans(context):
            slot = _answer_slot(key)
            if slot in context.answers:
                answered.add(slot)
            if plan is None:
                parts.append(_unable(key, actor))
            elif self.called and not actor.who.npc and slot not in answered:
                size = say("ml.dice", count=plan.team.size)
                offer = Offer(
                    slot, "roll", say("dialog.roll"), say("ml.group.with_readied", dice=size)
                )
                verdict = say("deed.awaited")
                parts.append(Part(key, actor.who, verdict, offers=(offer,), awaited=True))
            else:
                parts += plan.rolled_parts(dice, plan.verdict(dice))
                rolled.append(plan)
        notes = assumed(rule for plan in rolled for rule in plan.all_assumes)
        effects = tuple(effect for plan in rolled for effect in plan.team.effects)
        return Resolution(
            Report(self._title, tuple(parts), notes=notes), effects, frozenset(answered)
        )

    def forecast(self, context: ActionContext) -> Report:
        parts = (
            plan.preview_parts(context)[0] if plan else _unable(key, actor)
            for key, actor, plan in self._plans(context)
        )
        return Report(self._title, tuple(parts), terse=True)

    @property
    def _title(self) -> Phrase:
        return say("ml.group.title", skill=skill_name(self.skill), rung=rung_name(self.difficulty))

    def _plans(self, context: ActionContext) -> list[tuple[str, Actor, AttemptPlan | None]]:
        """Return each actor's key and plan. One who can make no test has no plan."""
        return [
            (key, actor, self._plan(context, key, actor, draw_of(self.draws, number)))
            for number, (key, actor) in enumerate(context.slotted_actors())
        ]

    def _plan(
        self, context: ActionContext, key: str, actor: Actor, choices: PoolChoices
    ) -> AttemptPlan | None:
        skill, rules = skill_term(actor, choices.skill or self.skill), context.settings.moonlight
        shared = Term(say("ml.group.modifier"), self.modifier)
        uses_readied = actor.who.npc or _answer_slot(key) in context.answers
        roller = actor if uses_readied else _with_nothing_readied(actor)
        vehicle = vehicle_used(context, choices)
        try:
            pool = build_actor_pool(
                key, roller, skill, choices, rules, extras=[shared], vehicle=vehicle
            )
        except Refusal as refusal:
            if refusal.code != "ml.makes_no_tests":
                raise
            return None
        return AttemptPlan(skill.reason, Team((pool,), ()), self.difficulty, facts=unskilled(pool))


def _answer_slot(key: str) -> str:
    return f"{key}.call"


def _with_nothing_readied(actor: Actor) -> Actor:
    sheet = character(actor)
    traits = {key: replace(trait, readied="idle") for key, trait in sheet.traits.items()}
    return replace(actor, sheet=replace(sheet, traits=traits))


def _unable(key: str, actor: Actor) -> Part:
    return Part(key, actor.who, say("ml.group.unable"))
