"""Moving an ego into another morph (EP-SLV-1 to 5), and saving it against the day."""

from itertools import dropwhile
from typing import Annotated, Literal

from msgspec import Meta, to_builtins
from msgspec.structs import replace

from ...action import Action, Actor, Resolution, Scene
from ...bounds import LONGEST_NAME, Key, Name
from ...dice import Dice
from ...effects import Set
from ...expression import Expression, parse
from ...phrases import Phrase, Refusal, say
from ...report import Fact, Part, Report, Step, Term
from ..character import MOST_MOXIE, Character, Morph
from ..checks import Check, TargetNumber
from ..durations import DAY
from ..figures import figure
from ..gear import Gear
from ..healing import is_dead
from ..lasting import Lasting
from ..moxie import moxie_pool
from ..resleeving import (
    CONTINUITY_STRESS,
    Continuity,
    Factor,
    adjustment,
    alienation_stress,
    evident_factors,
    implanted,
    integration_penalty,
)
from ..sheet import character_of
from ..skills import base
from ..stock import morph_type
from ..stress import sanity, stress_value
from ..tables import Basis
from ..targets import impairments, will_target
from .attempt import chance, finish, sole_actor
from .harm import Harm, victims
from .rolls import Stake, stake_of, target_line, verdict, with_margin

Test = Literal["integration", "alienation", "continuity"]


class Resleeve(Action, frozen=True, tag="ep.resleeve"):
    """`factors` and `continuity` overrule what the sheet suggests. `backup` is restored first.

    `amount` replaces the base stress of the gap. `moxie` names the tests on which a point is spent
    to ignore modifiers.
    """

    morph: Key
    backup: Key | None = None
    continuity: Continuity | None = None
    amount: Name = ""
    unsure: bool = False
    factors: Annotated[dict[Factor, bool], Meta(max_length=12)] = {}
    modifier: Annotated[int, Meta(ge=-999, le=999)] = 0
    moxie: Annotated[tuple[Test, ...], Meta(max_length=3)] = ()

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        actor = self._sleeved(scene)
        stakes, continuity = self._stakes(scene, actor), self._continuity(scene)
        gap, own = self._gap(continuity), Harm(scene, dice, "actor0", actor)
        self._move(own, character_of(scene.actors[0]))

        def roll(test: Test) -> Check:
            name = say(f"sleeve.test.{test}")
            check = own.roll(
                test,
                name,
                stakes[test],
                outcome=lambda check: say("lasting.named", kind=name, name=with_margin(check)),
            )
            told = say("lasting.named", kind=name, name=verdict(check))
            own.tell(told, "good" if check.success else "bad")
            return check

        if "integration" in stakes:
            self._integrate(own, roll("integration"))
        _alienate(own, roll("alienation"))
        self._continue(own, roll("continuity"), continuity, gap)
        if not own.verdict.key.startswith("status."):
            own.verdict, own.tone = say("sleeve.wakes"), "plain"
        return finish(self._title(actor), [own])

    def forecast(self, scene: Scene) -> Report:
        actor = self._sleeved(scene)
        continuity = self._continuity(scene)
        gap = say(f"sleeve.continuity.{continuity}")
        facts = [Fact(say("deed.dice", reason=gap, dice=str(self._gap(continuity))[:LONGEST_NAME]))]
        steps = []
        for test, stake in self._stakes(scene, actor).items():
            name, target = say(f"sleeve.test.{test}"), stake.target
            facts.append(Fact(say("lasting.named", kind=name, name=chance(scene, target))))
            steps.append(Step(target.terms, target_line(target), name))
        told = self._title(actor)
        part = Part("actor0", actor.who, told, facts=tuple(facts), steps=tuple(steps))
        return Report(told, (part,))

    def _title(self, actor: Actor) -> Phrase:
        return say("sleeve.into", morph=character_of(actor).sleeve.name)

    def _backup(self, ego: Character) -> Lasting | None:
        saved = ego.ongoing("backup").get(self.backup or "")
        if self.backup and not saved:
            raise Refusal("no_such_backup")
        return saved

    def _sleeved(self, scene: Scene) -> Actor:
        """The ego as it was saved, in its new body and before any test."""
        actor = sole_actor(scene, able=False)
        ego = character_of(actor)
        if not isinstance(morph := ego.items.get(self.morph), Morph):
            raise Refusal("no_such_morph")
        saved = self._backup(ego)
        if self.morph == ego.morph_id and not (saved or self.continuity == "fork"):
            raise Refusal("already_sleeved", who=actor.who, morph=morph.name)
        # What the last stay in this body left, and any sleight, does not come along.
        moved = replace(ego, morph=self.morph)
        stale = moved.ongoing("integration", "sleight", "psi_effect")
        moved = replace(moved, lasting={k: e for k, e in ego.lasting.items() if k not in stale})
        moved = replace(moved, gear=ego.gear | self._left_behind(ego))
        if saved:
            moved = replace(moved, stress=saved.level, traumas=saved.traumas)
        if is_dead(moved):
            raise Refusal("dead_morph", morph=morph.name)
        if saved is None and sanity(ego, ego.stress) == "insane":
            raise Refusal("mind_lost", who=actor.who)
        return Actor(actor.who, moved, actor.place, actor.owned)

    def _left_behind(self, ego: Character) -> dict[str, Gear]:
        def stored(key: str) -> Gear:
            return ego.gear.get(key, Gear(in_use=not getattr(ego.items[key], "temporary", False)))

        keys = implanted(ego) if ego.morph_id != self.morph else []
        return {key: replace(stored(key), morph=ego.morph_id) for key in keys}

    def _continuity(self, scene: Scene) -> Continuity:
        ego = character_of(scene.actors[0])
        if self.continuity:
            return self.continuity
        if saved := self._backup(ego):
            return "broken" if saved.age < DAY else "violent"
        return "violent" if is_dead(ego) else "unbroken"

    def _gap(self, continuity: Continuity) -> Expression:
        return stress_value(self.amount.strip() or CONTINUITY_STRESS[continuity])

    def _stakes(self, scene: Scene, actor: Actor) -> dict[Test, Stake]:
        before, ego = character_of(scene.actors[0]), character_of(actor)
        forked = self.continuity == "fork"
        factors = evident_factors(before, self.morph, ego.sleeve, fork=forked) | self.factors
        extra = Term(say("reason.modifier"), self.modifier)
        fork = Term(say("lasting.fork"), -20 if forked else 0)
        somatics = min(ego.aptitudes.get("SOM", 0), ego.sleeve.aptitude_max)
        integration = TargetNumber(Term(say("sleeve.own_somatics"), 3 * somatics), impairments(ego))
        alienation = TargetNumber(base(ego, Basis(aptitudes=("INT",) * 3)), impairments(ego))
        targets: dict[Test, TargetNumber] = {
            "integration": integration.plus(*adjustment(ego, factors | _EMBODIED), extra),
            "alienation": alienation.plus(*adjustment(ego, factors), fork, extra),
            "continuity": will_target(ego),
        }
        if ego.sleeve.kind == "infomorph":
            del targets["integration"]
        stakes = {t: stake_of(scene, actor, n, moxie=t in self.moxie) for t, n in targets.items()}
        if sum(stake.before is not None for stake in stakes.values()) > moxie_pool(ego):
            raise Refusal("cannot_pay", who=actor.who, resource=say("moxie.name"))
        return stakes

    def _move(self, own: Harm, before: Character) -> None:
        own.effects.append(Set(own.key, own.actor.who, ("morph",), self.morph))
        own.drop(key for key in before.lasting if key not in own.character.lasting)
        for key, gear in self._left_behind(before).items():
            # A new record is written whole, or it would switch a dormant implant on.
            path, value = (
                (("gear", key, "morph"), gear.morph)
                if key in before.gear
                else (("gear", key), to_builtins(gear))
            )
            own.effects.append(Set(own.key, own.actor.who, path, value))
        left, past = before.morph_id, before.ongoing("past_morph").values()
        if left != self.morph and not any(entry.other == left for entry in past):
            own.keep("left", Lasting("past_morph", morph_type(before.sleeve), other=left))
        if self.continuity == "fork":
            own.drop(before.ongoing("fork"))
            own.keep("fork", Lasting("fork"))
        if saved := self._backup(before):
            own.add(("stress",), saved.level - before.stress)
            own.add(("traumas",), saved.traumas - before.traumas)
            minds = before.ongoing("backup", "derangement", "disorder", "psychosurgery", "primed")
            since = dropwhile(lambda key: key != self.backup, minds)
            own.drop(key for key in since if minds[key].kind != "backup")
            own.tell(say("sleeve.restored"), private=True)

    def _integrate(self, own: Harm, check: Check) -> None:
        if penalty := integration_penalty(check, self.morph):
            own.keep("integration", penalty, "bad")
        elif check.critical:
            own.add(("moxie", "value"), 1, MOST_MOXIE)
            own.tell(say("sleeve.moxie"), "good", private=True)

    def _continue(self, own: Harm, check: Check, continuity: Continuity, gap: Expression) -> None:
        """EP-SLV-5."""
        reason, tens = say(f"sleeve.continuity.{continuity}"), check.margin // 10
        rolled = own.throw("gap", gap, say("stress.value"))
        margin = say("test.mos" if check.success else "test.mof", margin=check.margin)
        sv = figure(reason, rolled).plus(say("sleeve.unsure"), 2 * self.unsure)
        own.stress(sv.plus(margin, -tens if check.success else tens).at_least(0), "continuity")


_EMBODIED: dict[Factor, bool] = {"infomorph": False}


def _alienate(own: Harm, check: Check) -> None:
    """EP-SLV-4."""
    if check.success and check.critical:
        own.soothe(own.throw("relief", parse("1d10/2"), say("mind.relief")))
    elif stress := alienation_stress(check):
        own.stress(figure(say("sleeve.test.alienation"), stress), "alienation")


class BackUp(Action, frozen=True, tag="ep.back_up"):
    """EP-SLV-1: stress and traumas as they are now, for a later resleeving to go back to."""

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        harms = victims(scene, dice)
        for harm in harms:
            ego = harm.character
            if sanity(ego, ego.stress) == "insane":
                raise Refusal("mind_lost", who=harm.actor.who)
            harm.verdict = say("sleeve.saved")
            harm.keep("backup", Lasting("backup", level=ego.stress, traumas=ego.traumas), "plain")
        return finish(say("sleeve.back_up"), harms)
