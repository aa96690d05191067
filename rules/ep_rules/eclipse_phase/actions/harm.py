"""One victim's share of damage or stress: the working, the tests that it forces, the effects."""

from dataclasses import dataclass, field

from ...action import Actor, Resolution, Scene
from ...dice import Dice
from ...effects import Add, Effect, Enter
from ...phrases import Phrase, Refusal, say
from ...report import Fact, Offer, Part, Report, Step, Term, Tone
from ..character import ConditionKind
from ..checks import TargetNumber
from ..figures import (
    Figure,
    durability,
    has_body,
    lucidity,
    trauma_threshold,
    wound_threshold,
)
from ..health import Hit, take_hit
from ..sheet import character_of
from ..statuses import body_status
from ..stress import take_stress
from ..tables import PROFILES
from ..targets import disorientation_target, resist_target
from .rolls import Roll, answered, moxie_costs, moxie_offers, roll_d100, two_digits, verdict

_FAILURE: dict[str, ConditionKind] = {
    "knockdown": "knocked_down",
    "unconsciousness": "unconscious",
    "crash": "crashed",
    "disorientation": "dazed",
}


def require_body(actor: Actor) -> str:
    """The id of the morph that damage would land on."""
    character = character_of(actor)
    if character.morph_id is None or not has_body(character):
        raise Refusal("no_body", who=actor.who)
    return character.morph_id


@dataclass(slots=True)
class Harm:
    """Gathers one victim's part of a card. Call `hit` or `shock` once, then read `part`."""

    scene: Scene
    dice: Dice
    key: str
    actor: Actor
    effects: list[Effect] = field(default_factory=list)
    rolls: dict[str, Roll] = field(default_factory=dict)
    _facts: list[Fact] = field(default_factory=list)
    _steps: list[Step] = field(default_factory=list)

    def hit(self, dv: Figure, armor: Figure | None) -> tuple[Hit, Part]:
        """`armor` is what is left after AP, or None where armour does not count."""
        character, morph = character_of(self.actor), require_body(self.actor)
        hit = take_hit(character, dv=dv.value, armor=armor.value if armor else 0)
        if armor is not None:
            self._steps.append(Step(armor.terms, Term(say("damage.armor"), hit.armor)))
        after = dv.plus(say("damage.armor"), -hit.armor).at_least(0)
        wounds = say(
            "damage.against_threshold",
            threshold=wound_threshold(character).value,
            wounds=say("damage.wounds", count=hit.wounds),
        )
        self._steps.append(Step(after.terms, Term(say("damage.taken"), hit.damage), result=wounds))
        self._count(("bodies", morph, "damage"), hit.damage, "damage.points")
        self._count(("bodies", morph, "wounds"), hit.wounds, "damage.wounds")
        standing = say("damage.total", total=hit.total_damage, limit=durability(character).value)
        self._facts.append(Fact(standing, private=True))

        target = resist_target(character, hit.wounds)
        if character.sleeve.kind != "bot":
            if hit.knockdown_test:
                self._resist("knockdown", target, morph)
            if hit.unconsciousness_test:
                self._resist("unconsciousness", target, morph)
        elif hit.unconsciousness_test:  # EP-DMG-5: no test saves a machine from this one.
            self._suffer("crashed", morph)
        elif hit.knockdown_test:
            self._resist("crash", target, morph)
        if hit.bleeding:
            self._facts.append(Fact(say("status.bleeding"), "bad"))

        if status := body_status(character, hit.state):
            return hit, self._part(say(f"status.{status}"), "bad")
        grade = "wounded" if hit.wounds else "hurt" if hit.damage else "unharmed"
        return hit, self._part(say(f"damage.{grade}"), "bad" if hit.damage else "good")

    def shock(self, sv: Figure) -> Part:
        character = character_of(self.actor)
        shock = take_stress(character, sv.value)
        traumas = say(
            "stress.against_threshold",
            threshold=trauma_threshold(character).value,
            traumas=say("stress.traumas", count=shock.traumas),
        )
        self._steps.append(Step(sv.terms, Term(say("stress.taken"), shock.stress), result=traumas))
        self._count(("stress",), shock.stress, "stress.points")
        self._count(("traumas",), shock.traumas, "stress.traumas")
        standing = say("stress.total", total=shock.total_stress, limit=lucidity(character).value)
        self._facts.append(Fact(standing, private=True))
        if shock.traumas:
            self._resist("disorientation", disorientation_target(character, shock.traumas), None)
        if shock.sanity != "active":
            return self._part(say(f"status.{shock.sanity}"), "bad")
        grade = "traumatised" if shock.traumas else "shaken" if shock.stress else "unmoved"
        return self._part(say(f"stress.{grade}"), "bad" if shock.stress else "good")

    def _count(self, path: tuple[str, ...], amount: int, words: str) -> None:
        if amount:
            self.effects.append(Add(self.key, self.actor.who, path, amount))
            self._facts.append(Fact(say(words, count=amount), "bad", private=True))

    def _suffer(self, kind: ConditionKind, morph: str | None) -> None:
        entry = {"kind": kind, "morph": morph}
        self.effects.append(Enter(self.key, self.actor.who, ("conditions",), kind, entry))
        self._facts.append(Fact(say(f"status.{kind}"), "bad"))

    def _resist(self, test: str, target: TargetNumber, morph: str | None) -> None:
        roll = self.rolls[test] = roll_d100(self.scene, self.dice, f"{self.key}.{test}", target)
        result = say("test.rolled", roll=two_digits(roll.check.roll), verdict=verdict(roll.check))
        self._steps.append(roll.step(say(f"resist.{test}.name"), result))
        if roll.moxie:
            self._facts.append(Fact(roll.moxie_note()))
        if not roll.check.success:
            self._suffer(_FAILURE[test], morph)

    def _offers(self, test: str) -> list[Offer]:
        return list(
            moxie_offers(
                self.actor,
                self.rolls[test],
                PROFILES[self.scene.table.profile],
                spent=sum(roll.moxie is not None for roll in self.rolls.values()),
                worth=lambda check: (check.success,),
                tell=lambda _: say(f"resist.{test}.passed"),
            )
        )

    def _part(self, told: Phrase, tone: Tone) -> Part:
        self.effects += moxie_costs(self.key, self.actor, list(self.rolls.values()))
        return Part(
            self.key,
            self.actor.who,
            told,
            tone,
            facts=tuple(self._facts),
            steps=tuple(self._steps),
            offers=tuple(offer for test in self.rolls for offer in self._offers(test)),
        )


def victims(scene: Scene, dice: Dice) -> list[Harm]:
    return [Harm(scene, dice, f"actor{n}", actor) for n, actor in enumerate(scene.actors)]


def conclude(report: Report, harms: list[Harm]) -> Resolution:
    effects = tuple(effect for harm in harms for effect in harm.effects)
    return Resolution(report, effects, answered(r for harm in harms for r in harm.rolls.values()))
