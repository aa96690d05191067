"""The ops with an opponent or a shared sheet: `opposed`, `challenge`, `reserve` and `exchange`."""

from typing import Annotated

from msgspec import Meta

from ep_rules.bounds import Record
from ep_rules.moonlight.actions.choices import LeaderChoices, PoolChoices
from ep_rules.moonlight.actions.conflict import ConflictExchange, RollReserves
from ep_rules.moonlight.actions.opposed import OpposePools
from ep_rules.moonlight.actions.test import RollPool
from ep_rules.moonlight.challenges import ChallengeSheet, Stage
from ep_rules.moonlight.conflicts import ConflictSheet, Participant
from ep_rules.phrases import Refusal
from ep_rules.world_settings import WorldSettings

from .op import SKILL, Count, Op, character, highest_faces, lowest_faces, needed, read_pool


class Opposed(Op, frozen=True):
    a: Count = 0
    b: Count = 0

    def play(self):
        action = OpposePools(draw=LeaderChoices(SKILL), against=PoolChoices(SKILL))
        card = self.click(action, [character({SKILL: self.a})], [character({SKILL: self.b})])
        for side, row in (("a", "actor0"), ("b", "target0")):
            if (verdict := card.parts[row].verdict).key == "ml.verdict.wins":
                return {"winner": side, "quality": verdict.slots["quality"]}
        return {"winner": None, "quality": 0}


class ChallengeStep(Record, frozen=True):
    kind: Stage
    difficulty: Count | str = 0
    passed: bool = False


class Challenge(Op, frozen=True):
    required: Annotated[int, Meta(ge=1)] = ChallengeSheet().required
    steps: tuple[ChallengeStep, ...] = ()

    def play(self):
        sheet, result = ChallengeSheet(required=self.required), {"bonus_dice_per_primary": []}
        try:
            for step in self.steps:
                card = self._attempt(step, sheet)
                sheet = card.after("target0")
                if step.kind == "primary":
                    terms = read_pool(card).terms
                    bonus = sum(t.value for t in terms if t.reason.key == "ml.challenge.bonus_dice")
                    result["bonus_dice_per_primary"].append(bonus)
        except Refusal as refusal:
            result["refused"] = refusal.code
        status = sheet.derive(WorldSettings(moonlight=self.settings)).status
        return result | {"advances": sheet.advances, "accidents": sheet.accidents, "status": status}

    def _attempt(self, step, challenge):
        # Nobody fails a Trivial test, and a failure costs the same at any other difficulty.
        difficulty = max(needed(step.difficulty), 0 if step.passed else 1)
        action = RollPool(difficulty, step.kind, draw=LeaderChoices(SKILL))
        dice = highest_faces if step.passed else lowest_faces
        return self.click(action, [character({SKILL: difficulty})], [challenge], dice=dice)


def _conflict(typed_a=None, typed_b=None):
    """Real combat between the first actor and the second target, with any Reserves typed in."""
    a, b = Participant("actor0", "a", typed=typed_a), Participant("target1", "b", typed=typed_b)
    return ConflictSheet(participants={"a": a, "b": b})


class Reserve(Op, frozen=True):
    primary_score: Count = 0
    successes: Count = 0

    def play(self):
        fighter = character({"guts": self.primary_score, "combat": self.successes})
        card = self.click(RollReserves(), [fighter], [_conflict()])
        return {"reserve": card.after("actor0").reserve_left}


class Exchange(Opposed, frozen=True):
    reserve_a: Count = 0
    reserve_b: Count = 0
    extra_damage: int = 0

    def play(self):
        fighters = {
            "actor0": character({"combat": self.a}),
            "target1": character({"combat": self.b}),
        }
        begun = self.click(RollReserves(), fighters, [_conflict(self.reserve_a, self.reserve_b)])
        a, b, conflict = (begun.after(name) for name in ("actor0", "target1", "target0"))
        card = self.click(ConflictExchange(extra_damage=self.extra_damage), [a], [conflict, b])
        return {
            "reserve_a": card.after("actor0").reserve_left,
            "reserve_b": card.after("target1").reserve_left,
            "out": next(iter(card.derived("target0").out), None),
        }
