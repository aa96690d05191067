"""One victim's share of an action: the working, the tests that it forces, the effects."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...action import Actor, Resolution, Scene
from ...dice import Dice
from ...effects import Add, Effect, Enter, Set
from ...phrases import Phrase, Refusal, say
from ...report import Fact, Offer, Part, Report, Step, Term, Tone
from ..character import Body
from ..checks import Check, TargetNumber
from ..conditions import ConditionKind
from ..figures import Figure, durability, has_body, lucidity, trauma_threshold, wound_threshold
from ..health import Hit, is_bleeding, take_hit
from ..sheet import character_of
from ..statuses import body_status
from ..stress import take_stress
from ..tables import PROFILES
from ..targets import disorientation_target, resist_target
from .rolls import Roll, answered, moxie_costs, moxie_offers, roll_d100


def require_body(actor: Actor) -> str:
    """The id of the morph that damage would land on."""
    character = character_of(actor)
    if character.morph_id is None or not has_body(character):
        raise Refusal("no_body", who=actor.who)
    return character.morph_id


class Harm:
    """Gathers one victim's part of a card. Do things to them, then call `part` once."""

    def __init__(self, scene: Scene, dice: Dice, key: str, actor: Actor) -> None:
        self.scene, self.dice, self.key, self.actor = scene, dice, key, actor
        # As they stand after what has been done to them so far.
        self.character = character_of(actor)
        self.verdict: Phrase = say("damage.unharmed")
        self.tone: Tone = "good"
        self.effects: list[Effect] = []
        self.facts: list[Fact] = []
        self.steps: list[Step] = []
        self.rolls: list[Roll] = []
        self.suffered: list[ConditionKind] = []
        # Points of Moxie that the same actor spends in another part of the card.
        self.spent_elsewhere = 0
        self._resisted: list[tuple[str, Roll]] = []
        self._wounds = 0

    @property
    def moxie_spent(self) -> int:
        return self.spent_elsewhere + sum(roll.moxie is not None for roll in self.rolls)

    def hit(self, dv: Figure, armor: Figure | None, cause: str = "") -> Hit:
        """`armor` is what is left after AP, or None where armour does not count.

        Several hits on one card each need a `cause`, which keeps their tests apart.
        """
        before = self.character
        hit = take_hit(before, dv=dv.value, armor=armor.value if armor else 0)
        if armor is not None:
            self.steps.append(Step(armor.terms, Term(say("damage.armor"), hit.armor)))
        after = dv.plus(say("damage.armor"), -hit.armor).at_least(0)
        wounds = say(
            "damage.against_threshold",
            threshold=wound_threshold(before).value,
            wounds=say("damage.wounds", count=hit.wounds),
        )
        self.steps.append(Step(after.terms, Term(say("damage.taken"), hit.damage), result=wounds))
        self.take(hit)

        target = resist_target(before, hit.wounds)
        if before.sleeve.kind != "bot":
            if hit.knockdown_test and not self.resist("knockdown", target, cause).success:
                self.suffer("knocked_down")
            tested = hit.unconsciousness_test
            if tested and not self.resist("unconsciousness", target, cause).success:
                self.suffer("unconscious")
        # EP-DMG-5: no test saves a machine from two wounds.
        elif hit.unconsciousness_test or (
            hit.knockdown_test and not self.resist("crash", target, cause).success
        ):
            self.suffer("crashed")
        return hit

    def take(self, hit: Hit) -> None:
        """Count damage and wounds, with no working and no tests."""
        morph = require_body(self.actor)
        self._count(("bodies", morph, "damage"), hit.damage, "damage.points")
        self._count(("bodies", morph, "wounds"), hit.wounds, "damage.wounds")
        limit = durability(self.character).value
        self.facts = [fact for fact in self.facts if fact.phrase.key not in _STANDING]
        standing = say("damage.total", total=hit.total_damage, limit=limit)
        self.facts.append(Fact(standing, private=True))
        body = Body(hit.total_damage, hit.total_wounds)
        self.character = replace(self.character, bodies={**self.character.bodies, morph: body})
        if hit.wounds and "treated" in self.character.suffers:  # EP-DMG-6: it bleeds afresh.
            self.effects += end(self.key, self.actor, "treated")
            others = {k: c for k, c in self.character.conditions.items() if c.kind != "treated"}
            self.character = replace(self.character, conditions=others)
        if is_bleeding(self.character, body.damage, body.wounds):
            self.facts.append(Fact(say("status.bleeding"), "bad"))
        self._wounds += hit.wounds
        if status := body_status(self.character, hit.state):
            self.verdict, self.tone = say(f"status.{status}"), "bad"
        elif hit.damage:
            grade = "wounded" if self._wounds else "hurt"
            self.verdict, self.tone = say(f"damage.{grade}"), "bad"

    def stress(self, sv: Figure) -> None:
        character = self.character
        shock = take_stress(character, sv.value)
        traumas = say(
            "stress.against_threshold",
            threshold=trauma_threshold(character).value,
            traumas=say("stress.traumas", count=shock.traumas),
        )
        self.steps.append(Step(sv.terms, Term(say("stress.taken"), shock.stress), result=traumas))
        self._count(("stress",), shock.stress, "stress.points")
        self._count(("traumas",), shock.traumas, "stress.traumas")
        standing = say("stress.total", total=shock.total_stress, limit=lucidity(character).value)
        self.facts.append(Fact(standing, private=True))
        target = disorientation_target(character, shock.traumas)
        if shock.traumas and not self.resist("disorientation", target).success:
            self.suffer("dazed")
        if shock.sanity != "active":
            self.verdict, self.tone = say(f"status.{shock.sanity}"), "bad"
        else:
            grade = "traumatised" if shock.traumas else "shaken" if shock.stress else "unmoved"
            self.verdict, self.tone = say(f"stress.{grade}"), "bad" if shock.stress else "good"

    def suffer(self, kind: ConditionKind, **clock: int) -> None:
        if kind not in self.suffered:
            self.suffered.append(kind)
            self.effects.append(begin(self.key, self.actor, kind, **clock))
            self.facts.append(Fact(say(f"status.{kind}"), "bad"))

    def resist(self, test: str, target: TargetNumber, cause: str = "") -> Check:
        name = ".".join(filter(None, (self.key, cause, test)))
        roll = roll_d100(self.scene, self.dice, name, target)
        self.note(roll, say(f"resist.{test}.name"))
        self._resisted.append((test, roll))
        return roll.check

    def note(self, roll: Roll, label: Phrase) -> None:
        self.rolls.append(roll)
        self.steps.append(roll.told(label))
        if roll.moxie:
            self.facts.append(Fact(roll.moxie_note()))

    def _count(self, path: tuple[str, ...], amount: int, words: str) -> None:
        if amount:
            self.effects.append(Add(self.key, self.actor.who, path, amount))
            self.facts.append(Fact(say(words, count=amount), "bad", private=True))

    def _offers(self, test: str, roll: Roll) -> Iterable[Offer]:
        return moxie_offers(
            self.actor,
            roll,
            PROFILES[self.scene.table.profile],
            spent=self.moxie_spent,
            worth=lambda check: (check.success,),
            tell=lambda _: say(f"resist.{test}.passed"),
        )

    def part(self, first: Iterable[Offer] = ()) -> Part:
        self.effects += moxie_costs(self.key, self.actor, self.rolls)
        offers = (offer for test, roll in self._resisted for offer in self._offers(test, roll))
        return Part(
            self.key,
            self.actor.who,
            self.verdict,
            self.tone,
            facts=tuple(self.facts),
            steps=tuple(self.steps),
            offers=(*first, *offers),
        )


_STANDING = ("damage.total", "status.bleeding")


def begin(part: str, actor: Actor, kind: ConditionKind, **clock: int) -> Enter:
    """`clock` may give the entry an `age` or a `duration`. Only a daze follows the ego."""
    morph = None if kind == "dazed" else character_of(actor).morph_id
    return Enter(part, actor.who, ("conditions",), kind, {"kind": kind, "morph": morph, **clock})


def end(part: str, actor: Actor, kind: ConditionKind) -> list[Set]:
    return [
        Set(part, actor.who, ("conditions", key, "ended"), True, in_entry=True)
        for key, entry in character_of(actor).active.items()
        if entry.kind == kind
    ]


def victims(scene: Scene, dice: Dice) -> list[Harm]:
    return [Harm(scene, dice, f"actor{n}", actor) for n, actor in enumerate(scene.actors)]


def conclude(report: Report, harms: list[Harm]) -> Resolution:
    effects = tuple(effect for harm in harms for effect in harm.effects)
    return Resolution(report, effects, answered(roll for harm in harms for roll in harm.rolls))
