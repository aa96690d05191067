"""One character's share of an action: the working, the tests that it forces, the effects."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import to_builtins
from msgspec.structs import replace

from ...action import Actor, Resolution, Scene
from ...bounds import LONGEST_NAME, MOST_POINTS
from ...dice import Dice
from ...effects import Add, Effect, Enter, Set
from ...expression import Expression
from ...phrases import Phrase, Refusal, say
from ...report import MOST_FACTS, Fact, Offer, Part, Report, Step, Term, Tone
from ..checks import Check, TargetNumber
from ..conditions import ConditionKind
from ..durations import HOUR, LONGEST
from ..figures import Figure, durability, has_body, lucidity, trauma_threshold, wound_threshold
from ..health import Hit, is_bleeding, take_hit
from ..lasting import Lasting
from ..rows import label, with_time
from ..sheet import character_of
from ..statuses import body_status
from ..stress import DISORDER, HALF_A_DIE, Shock, take_stress
from ..tables import PROFILES
from ..targets import resist_target, will_target
from .rolls import (
    Roll,
    Stake,
    Worth,
    answered,
    merit,
    moxie_costs,
    moxie_offers,
    roll_d100,
    with_margin,
)
from .rolls import verdict as verdict_of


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
        self.shown: int | None = None
        self._open: list[tuple[Roll, Worth, Callable[[Check], Phrase]]] = []
        self._wounds = self._traumas = 0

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
        if hit.damage:  # EP-HEAL-1
            self.recount(injuries=before.body.injuries + 1, injured_for=0)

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
        body = replace(self.character.body, damage=hit.total_damage, wounds=hit.total_wounds)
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

    def stress(self, sv: Figure, cause: str = "", *, traumas: int = 0) -> Shock:
        """`traumas` are any that come on top of those that the stress itself brings."""
        before = self.character
        shock = take_stress(before, sv.value)
        gained = shock.traumas + traumas
        told = say(
            "stress.against_threshold",
            threshold=trauma_threshold(before).value,
            traumas=say("stress.traumas", count=shock.traumas),
        )
        self.steps.append(Step(sv.terms, Term(say("stress.taken"), shock.stress), result=told))
        self._count(("stress",), shock.stress, "stress.points")
        self._count(("traumas",), gained, "stress.traumas")
        if shock.stress:  # EP-STR-8: the quiet months begin again.
            self.add(("calm_for",), -before.calm_for, LONGEST)
            self.character = replace(self.character, calm_for=0)
        self._stand(shock.total_stress, before.traumas + gained)
        if gained:
            if not self.resist("disorientation", will_target(before, gained), cause).success:
                self.suffer("dazed")
            self._derange(cause)
        self._traumas += gained
        if shock.sanity != "active":
            self.verdict, self.tone = say(f"status.{shock.sanity}"), "bad"
        else:
            grade = "traumatised" if self._traumas else "shaken" if shock.stress else "unmoved"
            self.verdict = say(f"stress.{grade}")
            self.tone = "good" if grade == "unmoved" else "bad"
        return shock

    def soothe(self, stress: int = 0, traumas: int = 0) -> None:
        before = self.character
        stress, traumas = min(stress, before.stress), min(traumas, before.traumas)
        self._relieve(("stress",), stress, "bar.lucidity.regained")
        self._relieve(("traumas",), traumas, "mind.traumas_shed")
        self._stand(before.stress - stress, before.traumas - traumas)

    def heal(self, damage: int, wounds: int) -> None:
        """Damage and wounds are separate: neither is worked out from the other (EP-DMG-2)."""
        morph, body = require_body(self.actor), self.character.body
        damage, wounds = min(damage, body.damage), min(wounds, body.wounds)
        self._relieve(("bodies", morph, "damage"), damage, "bar.health.regained")
        self._relieve(("bodies", morph, "wounds"), wounds, "heal.wounds")
        body = replace(body, damage=body.damage - damage, wounds=body.wounds - wounds)
        self.character = replace(self.character, bodies={**self.character.bodies, morph: body})
        self.tell(say("heal.left", damage=body.damage, wounds=body.wounds), private=True)

    def recount(self, **counters: int) -> None:
        """Bring counters of the body in use to these values."""
        morph, body = require_body(self.actor), self.character.body
        for name, value in counters.items():
            most = LONGEST if name in ("rested", "in_vat", "injured_for") else MOST_POINTS
            self.add(("bodies", morph, name), value - getattr(body, name), most)
        bodies = {**self.character.bodies, morph: replace(body, **counters)}
        self.character = replace(self.character, bodies=bodies)

    def _stand(self, stress: int, traumas: int) -> None:
        self.character = replace(self.character, stress=stress, traumas=traumas)
        self.facts = [fact for fact in self.facts if fact.phrase.key != "stress.total"]
        limit = lucidity(self.character).value
        self.tell(say("stress.total", total=stress, limit=limit), private=True)

    def _derange(self, cause: str) -> None:
        """EP-STR-5: the count of traumas says how bad it is; which one is chosen on the sheet."""
        name = "-".join(filter(None, (cause, "derangement")))
        severity = min(self.character.traumas, DISORDER)
        entry = Lasting("disorder", level=DISORDER)
        if severity < DISORDER:
            hours = self.throw(name, HALF_A_DIE, say("horror.hours"))
            entry = Lasting("derangement", level=severity, duration=hours * HOUR)
        if entry.lapsed:
            self.tell(say("horror.fleeting", what=label(entry)), "bad", private=True)
        else:
            self.keep(name, entry, "bad")

    def tell(self, phrase: Phrase, tone: Tone = "plain", *, private: bool = False) -> None:
        self.facts.append(Fact(phrase, tone, private))

    def add(self, path: tuple[str, ...], amount: int, ceiling: int = MOST_POINTS) -> None:
        if amount:
            self.effects.append(Add(self.key, self.actor.who, path, amount, ceiling))

    def keep(self, name: str, entry: Lasting, tone: Tone | None = None) -> None:
        """Give them something that lasts. With a `tone`, the card says so."""
        # An amendment rewrites the entry, and must leave it as old as it has become.
        stored = {k: v for k, v in to_builtins(entry).items() if k not in ("age", "ended")}
        self.effects.append(Enter(self.key, self.actor.who, ("lasting",), name, stored))
        if tone:
            self.tell(with_time(entry), tone, private=True)

    def drop(self, keys: Iterable[str]) -> None:
        for key in keys:
            path = ("lasting", key, "ended")
            self.effects.append(Set(self.key, self.actor.who, path, True, in_entry=True))

    def throw(self, name: str, expression: Expression, reason: Phrase) -> int:
        rolled = expression.roll(self.dice, f"{self.key}.{name}")
        if rolled.dice:
            told = say("deed.dice", reason=reason, dice=str(expression)[:LONGEST_NAME])
            self.steps.append(Step(sum=Term(told, rolled.total), dice=rolled.dice))
        return rolled.total

    def suffer(self, kind: ConditionKind, **clock: int) -> None:
        if kind not in self.suffered:
            self.suffered.append(kind)
            self.effects.append(begin(self.key, self.actor, kind, **clock))
            self.facts.append(Fact(say(f"status.{kind}"), "bad"))

    def resist(self, test: str, target: TargetNumber, cause: str = "") -> Check:
        return self.roll(
            ".".join(filter(None, (cause, test))),
            say(f"resist.{test}.name"),
            Stake(target),
            worth=lambda check: (check.success,),
            outcome=lambda _: say(f"resist.{test}.passed"),
        )

    def roll(
        self,
        name: str,
        label: Phrase,
        stake: Stake,
        *,
        worth: Worth = merit,
        outcome: Callable[[Check], Phrase] = with_margin,
    ) -> Check:
        """A d100 on which Moxie is offered wherever it would raise the `worth`."""
        die = f"{self.key}.{name}"
        roll = roll_d100(self.scene, self.dice, die, stake.target, before=stake.before)
        self.note(roll, label)
        self._open.append((roll, worth, outcome))
        return roll.check

    def lead(self, check: Check, verdict: Phrase | None = None, tone: Tone | None = None) -> None:
        """Head the part with this roll, keeping word of a collapse."""
        if self.verdict.key.startswith("status."):
            self.tell(self.verdict, "bad")
        self.shown, self.verdict = check.roll, verdict or verdict_of(check)
        self.tone = tone or ("good" if check.success else "bad")
        margin = say("test.mos" if check.success else "test.mof", margin=check.margin)
        target = say("forecast.target", target=check.target)
        self.facts[:0] = [Fact(target, private=True), Fact(margin, private=True)]

    def note(self, roll: Roll, label: Phrase) -> None:
        self.rolls.append(roll)
        self.steps.append(roll.told(label))
        if roll.moxie:
            self.facts.append(Fact(roll.moxie_note()))

    def _count(self, path: tuple[str, ...], amount: int, words: str) -> None:
        if amount:
            self.effects.append(Add(self.key, self.actor.who, path, amount))
            self.facts.append(Fact(say(words, count=amount), "bad", private=True))

    def _relieve(self, path: tuple[str, ...], amount: int, words: str) -> None:
        if amount:
            self.add(path, -amount)
            self.tell(say(words, count=amount), "good", private=True)

    def _offers(self) -> Iterator[Offer]:
        profile, spent = PROFILES[self.scene.table.profile], self.moxie_spent
        for roll, worth, tell in self._open:
            yield from moxie_offers(self.actor, roll, profile, spent=spent, worth=worth, tell=tell)

    def part(self, first: Iterable[Offer] = ()) -> Part:
        self.effects += moxie_costs(self.key, self.actor, self.rolls)
        return Part(
            self.key,
            self.actor.who,
            self.verdict,
            self.tone,
            self.shown,
            facts=tuple(self.facts[:MOST_FACTS]),
            steps=tuple(self.steps),
            offers=(*first, *self._offers()),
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
