"""The ops `price` and `reputation`."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from ep_rules.moonlight.actions.acquire import Acquire
from ep_rules.moonlight.reputation import Purchase
from ep_rules.moonlight.sheets import MoonlightSheet, Network

from ..compare import read
from .op import Count, Op, read_difficulty, read_verdict


class Price(Op, frozen=True):
    prices: tuple[Count, ...] = ()

    def play(self):
        buyer = MoonlightSheet(reputations={"rep": Network()})
        cards = (self.click(Acquire("rep", Purchase(price=each)), [buyer]) for each in self.prices)
        return {"rungs": [read_difficulty(card) for card in cards]}


class Reputation(Op, frozen=True):
    economy: str = "new"
    price: int = 0
    rarity: str = "common"
    blueprints: bool = False
    points_bought: int = 0
    credits: Count = 0
    attempt: Annotated[int, Meta(ge=1)] = 1
    intermediate: int = 0
    successes: Count = 0

    def unchanged(self):
        return {"credits_spent": 0, "loss": 0, "intermediate_after": self.intermediate}

    def play(self):
        asked = {key: value for key, value in asdict(self).items() if key in asdict(Purchase())}
        buyer = MoonlightSheet(
            credits=self.credits,
            attempts=self.attempt - 1,
            reputations={"rep": Network(score=self.successes, intermediate=self.intermediate)},
        )
        card = self.click(Acquire("rep", read(asked, Purchase, "input")), [buyer])
        after, obtained = card.after("actor0"), card.fact("actor0", "ml.rep.obtained")
        level = after.reputations["rep"].intermediate
        return read_verdict(card) | {
            "difficulty": read_difficulty(card),
            "credits_spent": self.credits - after.credits,
            "loss": self.intermediate - level,
            "wait": obtained and obtained["wait"].key.removeprefix("ml.rep.waits."),
            "intermediate_after": level,
            "alert_gm": card.fact("actor0", "ml.rep.overdrawn") is not None,
        }
