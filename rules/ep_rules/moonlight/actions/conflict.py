"""The actions of a conflict: rolling Reserves, exchanges, and closing it (ML-CONF-1 to 4).

A conflict is stored as an actor, and is among the targets of the first two.
"""

from msgspec.structs import replace

from ep_rules.action import ActionContext, Actor, GmAction, Resolution
from ep_rules.dice import Dice
from ep_rules.effects import Add, Effect, Enter, Reset, Set
from ep_rules.moonlight_settings import DiceModifier
from ep_rules.phrases import Refusal, say
from ep_rules.report import Fact, Part, Report, Term

from ..assumptions import assumed
from ..checks import Side
from ..conflicts import ConflictSheet, reserve, resolve_exchange
from ..names import named, titled
from ..sheets import CLOSED
from .actor_pool import ActorPool, build_actor_pool, skill_term
from .choices import Draws, draw_of
from .opposed import OpposedTest, Opposing, unskilled
from .roles import character, conflict_in, opponent, sole_actor
from .team import build_team


def _has_reserve_in(actor: Actor, conflict: Actor) -> bool:
    """Whether this is the last conflict that they joined: a character has only one Reserve."""
    return character(actor).conflict == conflict.who.uuid


def _set_reserve(key: str, actor: Actor, points: int) -> list[Effect]:
    return [Set(key, actor.who, ("reserve", name), points) for name in ("max", "value")]


def _new_reserve(key: str, actor: Actor, conflict: str, points: int) -> list[Effect]:
    roll = character(actor).next_roll(conflict)
    entry = {"conflict": conflict, "roll": roll, "value": points, "max": points}
    return [
        *_set_reserve(key, actor, points),
        Set(key, actor.who, ("conflict",), conflict),
        Enter(key, actor.who, ("reserves",), "reserve", entry, ("last_roll",), in_pool=True),
    ]


def _damage_reserve(key: str, actor: Actor, damage: int) -> Effect:
    sheet = character(actor)
    if roll := sheet.present_roll:
        return Add(key, actor.who, ("reserves", roll, "value"), -damage, in_entry=True)
    # A Reserve that release 0.1.0 rolled has no entry.
    return Enter(
        key, actor.who, ("losses",), "loss", {"conflict": sheet.conflict, "points": damage}
    )


def _discard(actor: Actor, conflict_actor: Actor) -> list[Effect]:
    """Return the effects that discard a character's Reserve when the conflict closes.

    They add an empty Reserve, which takes precedence over any that an undo brings back.
    """
    effects = _set_reserve("actor0", actor, 0) if _has_reserve_in(actor, conflict_actor) else []
    empty = {"conflict": conflict_actor.who.uuid, "roll": CLOSED}
    return [*effects, Enter("actor0", actor.who, ("reserves",), "closed", empty)]


def _flag(key: str, conflict_actor: Actor, participant_key: str, name: str) -> Effect:
    """Return the effect that sets one of a participant's flags."""
    return Add(
        key,
        conflict_actor.who,
        ("participants", participant_key, name),
        1,
        ceiling=1,
        in_entry=True,
    )


def _join(key: str, conflict_actor: Actor, participant_key: str) -> list[Effect]:
    """Return the effects that mark a participant as ready, and no longer beaten or withdrawn."""
    paths = (("participants", participant_key, name) for name in ("has_lost", "out", "withdrawn"))
    afresh = (Reset(key, conflict_actor.who, path, ceiling=1, in_entry=True) for path in paths)
    return [_flag(key, conflict_actor, participant_key, "ready"), *afresh]


def _unfinished(conflict_actor: Actor) -> ConflictSheet:
    """Return the conflict as it is when the card is applied, or refuse if it is over."""
    if not isinstance(conflict := conflict_actor.at_apply.sheet, ConflictSheet):
        raise Refusal("ml.no_conflict")
    conflict.require_unfinished()
    return conflict


def _rolled_reserve(actor_pool: ActorPool, primary: Term, dice: Dice) -> tuple[int, Part]:
    successes = actor_pool.successes(dice)
    made = say("ml.conflict.made_of", skill=primary.reason, score=primary.value, count=successes)
    facts = [Fact(made, private=True), *unskilled(actor_pool)]
    part = actor_pool.part(dice, say("ml.conflict.joins"), facts=facts)
    return reserve(primary.value, successes), part


class RollReserves(GmAction, frozen=True, tag="ml.reserves"):
    """Every actor joins the conflict, with a Reserve that is rolled unless the GM typed it.

    `draws` has the choices for each actor's pool, in order. Actors beyond its end use the defaults.
    """

    draws: Draws = ()

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        (conflict_actor, conflict), rules = conflict_in(context), context.settings.moonlight
        now = _unfinished(conflict_actor)
        if len({each.side for each in conflict.participants.values()}) < 2:
            raise Refusal("ml.one_side")
        row, parts, assumes = conflict.row(rules), [], {"ML-CONF-4"}
        effects: list[Effect] = []
        for number, (key, actor) in enumerate(context.slotted_actors()):
            participant_key, participant = conflict.find_participant(actor.who)
            ready = now.participant_at(participant_key, actor.who).ready
            if ready and _has_reserve_in(actor.at_apply, conflict_actor):
                raise Refusal("ml.has_reserve", who=actor.who)
            if participant.typed is None:
                choices = draw_of(self.draws, number)
                secondary = skill_term(actor, choices.skill or participant.skill or row.secondary)
                actor_pool = build_actor_pool(key, actor, secondary, choices, rules)
                points, part = _rolled_reserve(actor_pool, skill_term(actor, row.primary), dice)
                assumes |= actor_pool.assumes
                effects += actor_pool.effects
            else:
                points, part = participant.typed, Part(key, actor.who, say("ml.conflict.joins"))
            held = Fact(say("ml.conflict.reserve_of", points=points), "good", private=True)
            parts.append(replace(part, facts=(held, *part.facts)))
            effects += _new_reserve(key, actor.at_apply, conflict_actor.who.uuid, points)
            effects += _join(key, conflict_actor, participant_key)
        title = titled("ml.conflict.reserves", named(row.name))
        return Resolution(Report(title, tuple(parts), notes=assumed(assumes)), tuple(effects))


class ConflictExchange(Opposing, frozen=True, tag="ml.exchange"):
    """The actor and an opponent make an opposed test, and the loser's Reserve falls.

    `extra_damage` stands for weapons and armour, and is added whoever loses (ML-CONF-4).
    """

    extra_damage: DiceModifier = 0

    def opposed_test(self, context: ActionContext) -> OpposedTest:
        (conflict_actor, conflict), rules = conflict_in(context), context.settings.moonlight
        conflict.require_unfinished()
        row, roller, foe = conflict.row(rules), sole_actor(context), opponent(context)
        own, theirs = (conflict.find_participant(each.who)[1] for each in (roller, foe))
        for actor, participant in ((roller, own), (foe, theirs)):
            if participant.is_out:
                raise Refusal("ml.is_out", who=actor.who)
            if not (participant.ready and _has_reserve_in(actor, conflict_actor)):
                raise Refusal("ml.no_reserve", who=actor.who)
        if own.side == theirs.side:
            raise Refusal("ml.same_side")
        return OpposedTest(
            titled("ml.conflict.exchange", named(row.name)),
            build_team(context, self.draw, self.draw.skill or own.skill or row.secondary),
            self.opponent_pool(context, self.against.skill or theirs.skill or row.secondary),
            ("ML-CONF-4",),
        )

    def forecast(self, context: ActionContext) -> Report:
        return self.opposed_test(context).forecast(context)

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        test, (conflict_actor, as_rolled) = self.opposed_test(context), conflict_in(context)
        pools: dict[Side, ActorPool] = {"a": test.team.leader, "b": test.opponent}
        reserves = {
            side: character(actor_pool.actor.at_apply).reserve_left
            for side, actor_pool in pools.items()
        }
        result = resolve_exchange(reserves, *test.successes(dice), self.extra_damage)
        if result.loser is None:
            return test.resolution(dice, {})
        key = pools[result.loser].key
        loser = pools[result.loser].actor
        conflict = _unfinished(conflict_actor)
        then, now = character(loser), character(loser.at_apply)
        if (now.conflict, now.present_roll) != (then.conflict, then.present_roll):
            raise Refusal("ml.reserve_replaced", who=loser.who)
        participant_key = as_rolled.find_participant(loser.who)[0]
        participant = conflict.participant_at(participant_key, loser.who)
        effects = [_damage_reserve(key, loser, result.damage)] if result.damage else []
        effects.append(_flag(key, conflict_actor, participant_key, "has_lost"))
        left = say("ml.conflict.reserve_of", points=result.reserves[result.loser])
        facts = [Fact(say("ml.conflict.loss", loss=result.damage), "bad"), Fact(left, private=True)]
        if self.extra_damage:
            facts.append(Fact(say("ml.conflict.with_extra", extra=self.extra_damage)))
        if result.out:
            facts.append(Fact(say("ml.conflict.out"), "bad"))
            effects.append(_flag(key, conflict_actor, participant_key, "out"))
        if result.out and key not in context.exempt:
            after = conflict.participants | {
                participant_key: replace(participant, has_lost=1, left=0)
            }
            conflict = replace(conflict, participants=after)
        resolution = test.resolution(dice, {result.loser: facts})
        won = conflict.status in ("a", "b")
        ended = (say(f"ml.conflict.status.{conflict.status}"),) if won else ()
        return Resolution(
            replace(resolution.report, headlines=ended), (*resolution.effects, *effects)
        )


class CloseConflict(GmAction, frozen=True, tag="ml.close"):
    """The GM ends a conflict. The conflict is the actor, and the targets lose their Reserves."""

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        conflict_actor = sole_actor(context)
        if not isinstance(conflict_actor.sheet, ConflictSheet):
            raise Refusal("ml.no_conflict")
        if conflict_actor.sheet.closed:
            raise Refusal("ml.conflict_over")
        effects = [
            effect
            for actor in context.targets
            for effect in _discard(actor.at_apply, conflict_actor)
        ]
        part = Part("actor0", conflict_actor.who, say("ml.conflict.discarded"))
        report = Report(say("ml.conflict.status.closed"), (part,), notes=assumed(["ML-CONF-4"]))
        return Resolution(report, (Set("actor0", conflict_actor.who, ("closed",), True), *effects))
