"""Challenges: a group's advances, accidents and banked dice."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.action import Sheet
from ep_rules.bounds import MOST_POINTS, Amount, Record
from ep_rules.phrases import Refusal
from ep_rules.world_settings import WorldSettings

FATAL_ACCIDENTS = 3
# ML-CHAL-1, ML-CHAL-4, ML-CHAL-5: by difficulty, from Trivial up.
_AWARDS = (0, 1, 2, 2, 3)

Stage = Literal["primary", "secondary"]
ChallengeStatus = Literal["open", "won", "lost"]


class ChallengeFigures(Record, frozen=True):
    status: ChallengeStatus


class ChallengeSheet(Sheet, frozen=True, tag="epbridge.challenge"):
    version: Literal[1] = 1
    required: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 6
    advances: Amount = 0
    accidents: Amount = 0
    bonus_dice: Amount = 0

    @property
    def status(self) -> ChallengeStatus:
        """ML-CHAL-2, ML-CHAL-3."""
        if self.accidents >= FATAL_ACCIDENTS:
            return "lost"
        return "won" if self.advances >= self.required else "open"

    def derive(self, settings: WorldSettings) -> ChallengeFigures:
        return ChallengeFigures(self.status)

    def sheet_at_apply(self, now: Self) -> Self:
        """A test keeps the banked dice that it was rolled with."""
        return replace(now, bonus_dice=self.bonus_dice)

    def dice_for(self, stage: Stage) -> int:
        """ML-CHAL-5: a primary test takes every banked die. A finished challenge takes no test."""
        if self.status != "open":
            raise Refusal("ml.challenge_over")
        return self.bonus_dice if stage == "primary" else 0

    def after(self, stage: Stage, difficulty: int, passed: bool, award: int | None = None) -> Self:
        banked = self.bonus_dice - self.dice_for(stage)
        due = _AWARDS[min(difficulty, len(_AWARDS) - 1)] if award is None else award
        earned = due if passed else 0
        if stage == "secondary":
            return replace(self, bonus_dice=banked + earned)
        accidents = self.accidents + (not passed)
        return replace(
            self, advances=self.advances + earned, accidents=accidents, bonus_dice=banked
        )
