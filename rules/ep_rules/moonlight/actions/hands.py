"""One character's pool in one action: built from their sheet, rolled, and told."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from ...action import Actor, Scene, Sheet
from ...bounds import MOST_ACTORS, Name, Record, Uuid
from ...dice import Dice, Die
from ...effects import Add, Effect
from ...phrases import Phrase, Refusal, Who, say
from ...report import Fact, Part, Step, Term, Tone
from ..checks import count_successes
from ..options import Keys, Moonlight, Swing
from ..pool import Activation, Pool, build_pool
from ..sheets import MoonlightSheet, VehicleSheet
from ..tables import named, skill_name

S = TypeVar("S", bound=Sheet)


class Draw(Record, frozen=True):
    """What goes into a pool. `skill` is a name; left empty, the action picks its usual one.

    The GM may leave hindering traits `unrewarded` (ML-KARMA-1) and conditions `ignored`. The
    `vehicle` that the test uses is one of the action's targets.
    """

    skill: Name = ""
    helpful: Keys = ()
    hindering: Keys = ()
    unrewarded: Keys = ()
    ignored: Keys = ()
    modifier: Swing = 0
    vehicle: Uuid | None = None


class Assist(Draw, frozen=True):
    """A helper's own pool, where helpers roll. The GM may have `declined` the help (ML-COOP-2)."""

    declined: bool = False


class Lead(Draw, frozen=True):
    """The leader's pool, and the GM's rulings on helpers, by actor."""

    assists: Annotated[dict[Uuid, Assist], Meta(max_length=MOST_ACTORS)] = {}

    @property
    def has_ruling(self) -> bool:
        return bool(self.ignored or self.assists)


def character(actor: Actor) -> MoonlightSheet:
    if not isinstance(actor.sheet, MoonlightSheet):
        raise Refusal("ml.not_a_character", who=actor.who)
    return actor.sheet


def sole_actor(scene: Scene) -> Actor:
    if len(scene.actors) > 1:
        raise Refusal("ml.one_leader")
    return scene.actors[0]


def targeted(scene: Scene, kind: type[S]) -> tuple[Actor, S] | None:
    """The one target of that kind: an opponent, a patient, a challenge or a conflict."""
    found = [(actor, actor.sheet) for actor in scene.targets if isinstance(actor.sheet, kind)]
    if len(found) > 1:
        raise Refusal("ml.one_target")
    return found[0] if found else None


def aboard(scene: Scene, draw: Draw) -> VehicleSheet | None:
    """ML-COND-6."""
    if draw.vehicle is None:
        return None
    for each in scene.targets:
        if draw.vehicle in (each.who.uuid, each.who.token) and isinstance(each.sheet, VehicleSheet):
            return each.sheet
    raise Refusal("ml.no_vehicle")


def skill_term(actor: Actor, name: str) -> Term:
    if not name:
        raise Refusal("ml.no_skill")
    skill = character(actor).skill(name)
    return Term(skill_name(skill.name), skill.score)


def assumed(ids: Iterable[str]) -> tuple[Phrase, ...]:
    """A card's notes on the rules that the excerpts do not give."""
    return tuple(say(f"ml.assumed.{each}") for each in sorted(set(ids)))


def moved(key: str, who: Who, path: tuple[str, ...], before: int, after: int) -> list[Effect]:
    return [Add(key, who, path, after - before)] if after != before else []


class Hand(Struct, frozen=True):
    """A pool, with its dice once it is thrown. `key` names both its part and its dice."""

    key: str
    actor: Actor
    rules: Moonlight
    pool: Pool
    effects: tuple[Effect, ...]
    assumes: frozenset[str]

    def faces(self, dice: Dice) -> tuple[Die, ...]:
        sides = self.rules.die_sides
        return tuple(dice.roll(f"{self.key}.{n}", sides) for n in range(self.pool.size))

    def successes(self, dice: Dice) -> int:
        return count_successes((die.face for die in self.faces(dice)), self.rules)

    def part(
        self,
        dice: Dice | None,
        verdict: Phrase,
        tone: Tone = "plain",
        facts: Sequence[Fact] = (),
    ) -> Part:
        paid, earned = self.pool.karma_paid, self.pool.karma_earned
        karma = [Fact(say("ml.karma.paid", amount=paid), "bad", True)] if paid else []
        karma += [Fact(say("ml.karma.earned", amount=earned), "good", True)] if earned else []
        step = Step(
            self.pool.terms,
            Term(say("ml.pool"), self.pool.size),
            dice=self.faces(dice) if dice else (),
            counts_from=self.rules.success_on,
        )
        return Part(
            self.key,
            self.actor.who,
            verdict,
            tone,
            facts=(*facts, *karma),
            steps=(step,),
            tally=self.successes(dice) if dice else None,
        )


def require_able(actor: Actor, rules: Moonlight) -> None:
    """ML-COND-5: a Destroyed Ego takes no part in a test."""
    _penalties(actor, None, (), rules)


def _penalties(
    actor: Actor, vehicle: VehicleSheet | None, ignored: Keys, rules: Moonlight
) -> list[Term]:
    """ML-COND-5, ML-COND-6. They earn no Karma (ML-KARMA-2, ML-PSI-3)."""
    ailments = character(actor).ailments(rules) | (vehicle.ailments(rules) if vehicle else {})
    terms = []
    for key, now in ailments.items():
        if now.penalty is None:
            raise Refusal("ml.makes_no_tests", who=actor.who, condition=named(now.name))
        terms.append(Term(named(now.name), -now.penalty, dropped=key in ignored))
    return terms


def take_hand(
    key: str,
    actor: Actor,
    skill: Term,
    draw: Draw,
    rules: Moonlight,
    *,
    helpers: int = 0,
    extras: Sequence[Term] = (),
    vehicle: VehicleSheet | None = None,
) -> Hand:
    sheet, who, activated = character(actor), actor.who, (*draw.helpful, *draw.hindering)
    if len(set(activated)) < len(activated):
        raise Refusal("ml.trait_twice")
    if not set(activated) <= sheet.traits.keys():
        raise Refusal("ml.not_on_sheet", who=who)

    def activation(name: str) -> Activation:
        trait = sheet.traits[name]
        return Activation(trait.name, trait.level, trait.uses > 0, name not in draw.unrewarded)

    penalties = _penalties(actor, vehicle, draw.ignored, rules)
    pool = build_pool(
        rules,
        skill,
        helpful=[activation(name) for name in draw.helpful],
        hindering=[activation(name) for name in draw.hindering],
        helpers=helpers,
        extras=(*extras, Term(say("ml.term.modifier"), draw.modifier)),
        penalties=penalties,
        karma=sheet.karma,
    )
    effects = [
        Add(key, who, ("traits", name, "uses"), 1, certain=True, in_entry=True)
        for name in draw.helpful
    ]
    if pool.karma:
        cost = say("ml.karma.name") if pool.karma < 0 else None
        effects.append(Add(key, who, ("karma",), pool.karma, cost=cost, certain=True))
    used = {"ML-POOL-2": activated, "ML-COND-6": penalties, "ML-COOP-2": helpers}
    assumes = {"ML-DICE-2", "ML-POOL-1", *(rule for rule, cause in used.items() if cause)}
    return Hand(key, actor, rules, pool, tuple(effects), frozenset(assumes))
