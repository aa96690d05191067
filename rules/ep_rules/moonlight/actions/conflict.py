"""A conflict from its Reserves to its close (ML-CONF-1 to 4). The conflict is a target."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.action import ActionContext, Actor, GmAction, Resolution
from ep_rules.bounds import MOST_ACTORS
from ep_rules.dice import Dice
from ep_rules.effects import Add, Effect, Enter, Reset, Set
from ep_rules.moonlight_settings import Swing
from ep_rules.phrases import Refusal, say
from ep_rules.report import Fact, Part, Report, Term

from ..assumptions import assumed
from ..checks import Camp
from ..conflicts import ConflictSheet, clash, reserve
from ..names import named, titled
from ..sheets import CLOSED
from .draws import Draw
from .hands import Hand, skill_term, take_hand
from .opposed import Duel, Opposing, unskilled
from .roles import character, conflict_in, opponent, sole_actor
from .team import muster


def _draws_on(actor: Actor, conflict: Actor) -> bool:
    """A character has one Reserve, which is that of the last conflict that they joined."""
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


def _drain(key: str, actor: Actor, damage: int) -> Effect:
    sheet = character(actor)
    if roll := sheet.present_roll:
        return Add(key, actor.who, ("reserves", roll, "value"), -damage, in_entry=True)
    # A Reserve that release 0.1.0 rolled has no entry.
    return Enter(
        key, actor.who, ("losses",), "loss", {"conflict": sheet.conflict, "points": damage}
    )


def _discard(actor: Actor, arena: Actor) -> list[Effect]:
    """An empty last roll, which outranks any Reserve that an undo or a restore brings back."""
    effects = _set_reserve("actor0", actor, 0) if _draws_on(actor, arena) else []
    empty = {"conflict": arena.who.uuid, "roll": CLOSED}
    return [*effects, Enter("actor0", actor.who, ("reserves",), "closed", empty)]


def _flag(key: str, arena: Actor, place: str, name: str) -> Effect:
    return Add(key, arena.who, ("participants", place, name), 1, ceiling=1, in_entry=True)


def _join(key: str, arena: Actor, place: str) -> list[Effect]:
    """Whatever put them out went with the Reserve that they had before."""
    paths = (("participants", place, name) for name in ("has_lost", "out", "withdrawn"))
    afresh = (Reset(key, arena.who, path, ceiling=1, in_entry=True) for path in paths)
    return [_flag(key, arena, place, "ready"), *afresh]


def _unfinished(arena: Actor) -> ConflictSheet:
    """The conflict as it is when the card is applied."""
    if not isinstance(conflict := arena.landing.sheet, ConflictSheet):
        raise Refusal("ml.no_conflict")
    conflict.require_unfinished()
    return conflict


def _rolled_reserve(hand: Hand, primary: Term, dice: Dice) -> tuple[int, Part]:
    successes = hand.successes(dice)
    made = say("ml.conflict.made_of", skill=primary.reason, score=primary.value, count=successes)
    facts = [Fact(made, private=True), *unskilled(hand)]
    part = hand.part(dice, say("ml.conflict.joins"), facts=facts)
    return reserve(primary.value, successes), part


class RollReserves(GmAction, frozen=True, tag="ml.reserves"):
    """Every actor joins the conflict, with a Reserve that is rolled unless the GM typed it.

    `draws` are in the order of the actors, and may stop short.
    """

    draws: Annotated[tuple[Draw, ...], Meta(max_length=MOST_ACTORS)] = ()

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        (arena, conflict), rules = conflict_in(context), context.settings.moonlight
        now = _unfinished(arena)
        if len({each.side for each in conflict.participants.values()}) < 2:
            raise Refusal("ml.one_side")
        row, parts, assumes = conflict.row(rules), [], {"ML-CONF-4"}
        effects: list[Effect] = []
        for number, actor in enumerate(context.actors):
            key, (place, participant) = f"actor{number}", conflict.place_of(actor.who)
            if now.at(place, actor.who).ready and _draws_on(actor.landing, arena):
                raise Refusal("ml.has_reserve", who=actor.who)
            if participant.typed is None:
                draw = self.draws[number] if number < len(self.draws) else Draw()
                secondary = skill_term(actor, draw.skill or participant.skill or row.secondary)
                hand = take_hand(key, actor, secondary, draw, rules)
                points, part = _rolled_reserve(hand, skill_term(actor, row.primary), dice)
                assumes |= hand.assumes
                effects += hand.effects
            else:
                points, part = participant.typed, Part(key, actor.who, say("ml.conflict.joins"))
            held = Fact(say("ml.conflict.reserve_of", points=points), "good", private=True)
            parts.append(replace(part, facts=(held, *part.facts)))
            effects += _new_reserve(key, actor.landing, arena.who.uuid, points)
            effects += _join(key, arena, place)
        title = titled("ml.conflict.reserves", named(row.name))
        return Resolution(Report(title, tuple(parts), notes=assumed(assumes)), tuple(effects))


class TradeBlows(Opposing, frozen=True, tag="ml.exchange"):
    """An exchange. `extra_damage` stands for weapons and armour, whoever loses."""

    extra_damage: Swing = 0

    def duel(self, context: ActionContext) -> Duel:
        (arena, conflict), rules = conflict_in(context), context.settings.moonlight
        conflict.require_unfinished()
        row, roller, foe = conflict.row(rules), sole_actor(context), opponent(context)
        own, theirs = (conflict.place_of(each.who)[1] for each in (roller, foe))
        for actor, participant in ((roller, own), (foe, theirs)):
            if participant.is_out:
                raise Refusal("ml.is_out", who=actor.who)
            if not (participant.ready and _draws_on(actor, arena)):
                raise Refusal("ml.no_reserve", who=actor.who)
        if own.side == theirs.side:
            raise Refusal("ml.same_side")
        return Duel(
            titled("ml.conflict.exchange", named(row.name)),
            muster(context, self.draw, self.draw.skill or own.skill or row.secondary),
            self.foe_hand(context, self.against.skill or theirs.skill or row.secondary),
            ("ML-CONF-4",),
        )

    def forecast(self, context: ActionContext) -> Report:
        return self.duel(context).forecast(context)

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        duel, (arena, as_rolled) = self.duel(context), conflict_in(context)
        hands: dict[Camp, Hand] = {"a": duel.team.leader, "b": duel.foe}
        reserves = {
            side: character(hand.actor.landing).reserve_left for side, hand in hands.items()
        }
        result = clash(reserves, *duel.successes(dice), self.extra_damage)
        if result.loser is None:
            return duel.resolution(dice, {})
        key, loser, conflict = (
            hands[result.loser].key,
            hands[result.loser].actor,
            _unfinished(arena),
        )
        then, now = character(loser), character(loser.landing)
        if (now.conflict, now.present_roll) != (then.conflict, then.present_roll):
            raise Refusal("ml.reserve_replaced", who=loser.who)
        place = as_rolled.place_of(loser.who)[0]
        participant = conflict.at(place, loser.who)
        effects = [_drain(key, loser, result.damage)] if result.damage else []
        effects.append(_flag(key, arena, place, "has_lost"))
        left = say("ml.conflict.reserve_of", points=result.reserves[result.loser])
        facts = [Fact(say("ml.conflict.loss", loss=result.damage), "bad"), Fact(left, private=True)]
        if self.extra_damage:
            facts.append(Fact(say("ml.conflict.with_extra", extra=self.extra_damage)))
        if result.out:
            facts.append(Fact(say("ml.conflict.out"), "bad"))
            effects.append(_flag(key, arena, place, "out"))
        if result.out and key not in context.exempt:
            after = conflict.participants | {place: replace(participant, has_lost=1, left=0)}
            conflict = replace(conflict, participants=after)
        told = duel.resolution(dice, {result.loser: facts})
        won = conflict.status in ("a", "b")
        ended = (say(f"ml.conflict.status.{conflict.status}"),) if won else ()
        return Resolution(replace(told.report, headlines=ended), (*told.effects, *effects))


class CloseConflict(GmAction, frozen=True, tag="ml.close"):
    """The conflict is the actor, and those whose Reserves are discarded are the targets."""

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        arena = sole_actor(context)
        if not isinstance(arena.sheet, ConflictSheet):
            raise Refusal("ml.no_conflict")
        if arena.sheet.closed:
            raise Refusal("ml.conflict_over")
        effects = [effect for actor in context.targets for effect in _discard(actor.landing, arena)]
        part = Part("actor0", arena.who, say("ml.conflict.discarded"))
        report = Report(say("ml.conflict.status.closed"), (part,), notes=assumed(["ML-CONF-4"]))
        return Resolution(report, (Set("actor0", arena.who, ("closed",), True), *effects))
