"""The reputation economy: what a thing's price asks, and what asking costs."""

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
# ML-REP-3.
_RARITY = {"very_common": -1, "common": 0, "uncommon": 1, "rare": 2}

Credits = Annotated[int, Meta(ge=0, le=MOST_CREDITS)]


def price_rung(price: int) -> int:
    return EASY + bisect_right(_PRICE_STEPS, price)


class Purchase(Record, frozen=True):
    """`blueprints` are those that the GM has approved; `override` is the GM's own difficulty."""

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
        """The difficulty's working (ML-REP-2 to 4, ML-REP-8 to 10)."""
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
    loss: int
    intermediate: int
    wait: Literal["few_days", "gm"] | None

    @property
    def overdrawn(self) -> bool:
        """ML-REP-10: the GM is told, and adjusts the reputation by hand."""
        return self.intermediate < 0


def reputation_loss(difficulty: int, *, passed: bool, attempt: int) -> int:
    """ML-REP-5, ML-REP-7, ML-REP-9."""
    return (difficulty if passed else 1) * attempt


def acquisition_cost(verdict: Verdict, *, attempt: int, intermediate: int) -> AcquisitionCost:
    """ML-REP-6, ML-REP-10."""
    loss = reputation_loss(verdict.difficulty, passed=verdict.passed, attempt=attempt)
    if not verdict.passed:
        return AcquisitionCost(loss, intermediate - loss, None)
    return AcquisitionCost(loss, intermediate - loss, "few_days" if verdict.narrow else "gm")
