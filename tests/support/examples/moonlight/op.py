"""What Moonlight's ops share.

Where a case gives a number of successes, the character rolls that many dice and every die counts.
"""

from typing import Annotated

from msgspec import Meta

from ep_rules.bounds import Record
from ep_rules.moonlight.checks import rung
from ep_rules.moonlight.sheets import MoonlightSheet, MoonlightSkill
from ep_rules.moonlight_settings import MoonlightSettings
from ep_rules.world_settings import WorldSettings

from ..card import Card
from ..compare import ExampleFailed

Count = Annotated[int, Meta(ge=0)]
SKILL = "know-how"


def highest_faces(_name, sides):
    return sides


def lowest_faces(_name, _sides):
    return 1


class Op(Record, frozen=True, kw_only=True):
    settings: MoonlightSettings = MoonlightSettings()

    def click(self, action, *sheets, dice=highest_faces):
        """`sheets` are the lists of actors, targets and helpers."""
        return Card(action, WorldSettings(moonlight=self.settings), dice, *sheets)

    def unchanged(self):
        """What a case may expect beside a refusal, which leaves every sheet as it was."""
        return {}


def character(scores, **fields):
    """`scores` is by skill name."""
    skills = {f"skill{n}": MoonlightSkill(*each) for n, each in enumerate(scores.items())}
    return MoonlightSheet(skills=skills, **fields)


def needed(difficulty):
    """The number of a difficulty that a case writes. A rung and its number are interchangeable."""
    if isinstance(difficulty, list):
        return [needed(each) for each in difficulty]
    if not isinstance(difficulty, str):
        return difficulty
    if (found := rung(difficulty)) is None:
        raise ExampleFailed(f"Unknown difficulty {difficulty!r}.")
    return found


def read_difficulty(card):
    return card.fact("actor0", "ml.against")["needed"]


def read_verdict(card):
    verdict = card.parts["actor0"].verdict
    return {
        "successes": card.fact("actor0", "ml.successes")["count"],
        "passed": verdict.key != "ml.verdict.failed",
        "quality": verdict.slots["quality"],
        "narrow": verdict.key == "ml.verdict.narrow",
    }


def read_pool(card):
    """The working of the roller's pool."""
    (step,) = card.sums("actor0", "ml.pool")
    return step
