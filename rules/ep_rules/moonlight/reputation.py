"""The reputation economy: how hard a thing is to obtain, and how much reputation that costs."""

from bisect import bisect_right
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ep_rules.bounds import Record
from ep_rules.moonlight_settings import Score
from ep_rules.phrases import Refusal, say
from ep_rules.report import Term, total

from .checks import EASY, Verdict

MOST_CREDITS = 10**9
CREDITS_PER_POINT = 100
# ML-REP-2, ML-REP-9: the prices at which each rung above Easy begins.
_PRICE_STEPS = (1000, 2000, 5000, 10000)
# ML-REP-3: what each rarity adds to the difficulty.
_RARITY = {"very_common": -1, "common": 0, "uncommon": 1, "rare": 2}

Credits = Annotated[int, Meta(ge=0, le=MOST_CREDITS)]


def price_rung(price: int) -> int:
    return EASY + bisect_right(_PRICE_STEPS, price)


class Purchase(Record, frozen=True):
    """What is being obtained, and the options that set the difficulty.

    `blueprints` means that the buyer has plans that the GM accepts. `points_bought` lowers the
    difficulty for credits. `override` is a difficulty that the GM sets instead.
    """

    economy: Literal["new", "transitional"] = "new"
    price: Credits = 0
    rarity: Literal["very_common", "common", "uncommon", "rare"] = "common"
    blueprints: bool = False
    points_bought: Score = 0
    override: Score | None = None

    @property
    def credits_spent(self) -> int:
        return CREDITS_PER_POINT * self.points_bought

    def terms(self, credits: int) -> tuple[Term, ...]:
        """Return the terms of the difficulty, for a buyer who has so many `credits`.

        See ML-REP-2 to 4 and ML-REP-8 to 10.
        """
        terms = [Term(say("ml.rep.priced", price=self.price), price_rung(self.price))]
        if rarity := _RARITY[self.rarity]:
            terms.append(Term(say(f"ml.rarity.{self.rarity}"), rarity))
        if self.blueprints and rarity > 0:
            terms.append(Term(say("ml.rep.blueprints"), -rarity))
        if self.override is not None:
            terms = [Term(say("ml.rep.override"), self.override)]
        if self.points_bought:
            if self.economy == "new":
                raise Refusal("ml.credits_not_allowed")
            if self.points_bought > (most := total(tuple(terms))):
                raise Refusal("ml.below_trivial", most=most)
            if self.credits_spent > credits:
                raise Refusal("ml.not_enough_credits", cost=self.credits_spent, held=credits)
            terms.append(Term(say("ml.rep.paid", credits=self.credits_spent), -self.points_bought))
        return tuple(terms)


class AcquisitionCost(Struct, frozen=True):
    """The reputation lost, the intermediate level left, and the wait if the test passed."""

    loss: int
    intermediate: int
    wait: Literal["few_days", "gm"] | None

    @property
    def overdrawn(self) -> bool:
        """Whether the level is negative, so that the GM must adjust the score (ML-REP-10)."""
        return self.intermediate < 0


def reputation_loss(difficulty: int, *, passed: bool, attempt: int) -> int:
    """Return the difficulty, or 1 for a failure, times the attempt's number (ML-REP-5, 7, 9)."""
    return (difficulty if passed else 1) * attempt


def acquisition_cost(verdict: Verdict, *, attempt: int, intermediate: int) -> AcquisitionCost:
    """Return what an attempt costs, and how long the goods take (ML-REP-6, ML-REP-10)."""
    loss = reputation_loss(verdict.difficulty, passed=verdict.passed, attempt=attempt)
    if not verdict.passed:
        return AcquisitionCost(loss, intermediate - loss, None)
    return AcquisitionCost(loss, intermediate - loss, "few_days" if verdict.narrow else "gm")
