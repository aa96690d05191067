"""Challenges: group tasks of several tests, won by advances and lost by accidents (ML-CHAL)."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.action import Sheet
from ep_rules.bounds import MOST_POINTS, Amount, Record
from ep_rules.phrases import Refusal
from ep_rules.world_settings import WorldSettings

FATAL_ACCIDENTS = 3
# The advances or bonus dice that a pass earns, by difficulty from Trivial up (ML-CHAL-1, 4, 5).
_AWARDS = (0, 1, 2, 2, 3)

Stage = Literal["primary", "secondary"]
ChallengeStatus = Literal["open", "won", "lost"]


class ChallengeFigures(Record, frozen=True):
    status: ChallengeStatus


class ChallengeSheet(Sheet, frozen=True, tag="epbridge.challenge"):
    """A challenge, stored as an actor. `bonus_dice` are saved for the next primary test."""

    version: Literal[1] = 1
    required: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 6
    advances: Amount = 0
    accidents: Amount = 0
    bonus_dice: Amount = 0

    @property
    def status(self) -> ChallengeStatus:
        """Won at the required advances, or lost at three accidents (ML-CHAL-2, ML-CHAL-3)."""
        if self.accidents >= FATAL_ACCIDENTS:
            return "lost"
        return "won" if self.advances >= self.required else "open"

    def derive(self, settings: WorldSettings) -> ChallengeFigures:
        return ChallengeFigures(self.status)

    def sheet_at_apply(self, now: Self) -> Self:
        """Keep the bonus dice that the test was rolled with, even if the card has waited."""
        return replace(now, bonus_dice=self.bonus_dice)

    def dice_for(self, stage: Stage) -> int:
        """Return a test's bonus dice: all of them for a primary test, or none (ML-CHAL-5).

        Refuses if the challenge is over.
        """
        if self.status != "open":
            raise Refusal("ml.challenge_over")
        return self.bonus_dice if stage == "primary" else 0

    def after(self, stage: Stage, difficulty: int, passed: bool, award: int | None = None) -> Self:
        """Return the challenge after a test. `award` is the GM's replacement for the usual one."""
        banked = self.bonus_dice - self.dice_for(stage)
        due = _AWARDS[min(difficulty, len(_AWARDS) - 1)] if award is None else award
        earned = due if passed else 0
        if stage == "secondary":
            return replace(self, bonus_dice=banked + earned)
        accidents = self.accidents + (not passed)
        return replace(
            self, advances=self.advances + earned, accidents=accidents, bonus_dice=banked
        )
