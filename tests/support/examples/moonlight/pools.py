"""The ops that are one character's test: `test`, `pool`, `concealment` and `psi`."""

from msgspec import field
from msgspec.structs import replace

from ep_rules.bounds import Record
from ep_rules.moonlight.actions.choices import LeaderChoices
from ep_rules.moonlight.actions.special_action import Conceal, UsePsi
from ep_rules.moonlight.actions.test import RollPool
from ep_rules.moonlight.challenges import ChallengeSheet
from ep_rules.moonlight.conditions import StoredCondition
from ep_rules.moonlight.sheets import MoonlightTrait
from ep_rules.moonlight_settings import ConditionRow
from ep_rules.phrases import Refusal

from ..compare import ExampleFailed
from ..scripted_dice import Faces, Script, numbered
from .op import SKILL, Count, Op, character, needed, read_difficulty, read_pool, read_verdict


class OneTest(Op, frozen=True):
    difficulty: Count | str = 0
    dice: Faces | None = None
    successes: Count | None = None
    successes_each: tuple[Count, ...] | None = None

    def play(self):
        if [self.dice, self.successes, self.successes_each].count(None) < 2:
            raise ExampleFailed("Give only one of dice, successes and successes_each.")
        action = RollPool(needed(self.difficulty), draw=LeaderChoices(SKILL))
        if self.dice is not None:
            roller, dice = character({SKILL: len(self.dice)}), Script(numbered("actor0", self.dice))
            return read_verdict(self.click(action, [roller], dice=dice))
        scores = self.successes_each or [self.successes or 0]
        leader, *helpers = (character({SKILL: score}) for score in scores)
        # Helpers have successes of their own only where they roll.
        table = replace(self, settings=replace(self.settings, cooperation="sum_successes"))
        return read_verdict(table.click(action, [leader], [], helpers))


class Trait(Record, frozen=True):
    level: Count = 0
    used_this_scene: bool = False
    gm_approves: bool = False

    def on_sheet(self):
        return MoonlightTrait(level=self.level, uses=int(self.used_this_scene))


class Pool(Op, frozen=True):
    """A primary test of a challenge, which is where `bonus_dice` come from."""

    skill: Count = 0
    helpful: tuple[Trait, ...] = ()
    hindering: tuple[Trait, ...] = ()
    penalties: tuple[Count, ...] = ()
    helpers: Count = 0
    bonus_dice: Count = 0
    modifier: int = 0
    karma: Count = 0

    def unchanged(self):
        return {"karma_after": self.karma}

    def play(self):
        helpful = {f"helpful{n}": trait for n, trait in enumerate(self.helpful)}
        hindering = {f"hindering{n}": trait for n, trait in enumerate(self.hindering)}
        # Each penalty is a condition that the GM has added to the table.
        rows = {f"own{n}": ConditionRow(penalty=each) for n, each in enumerate(self.penalties)}
        roller = character(
            {SKILL: self.skill},
            karma=self.karma,
            traits={key: trait.on_sheet() for key, trait in (helpful | hindering).items()},
            conditions=dict.fromkeys(rows, StoredCondition(stage=1)),
        )
        unrewarded = tuple(key for key, trait in hindering.items() if not trait.gm_approves)
        draw = LeaderChoices(
            SKILL, tuple(helpful), tuple(hindering), unrewarded, modifier=self.modifier
        )
        corrections = replace(self.settings.corrections, conditions=rows)
        card = replace(self, settings=replace(self.settings, corrections=corrections)).click(
            RollPool(stage="primary", draw=draw),
            [roller],
            [ChallengeSheet(bonus_dice=self.bonus_dice)],
            [character({})] * self.helpers,
        )
        return {"pool": read_pool(card).sum.value, "karma_after": card.after("actor0").karma}


class _SpecialAction(Op, frozen=True):
    def attempt(self, action, sheet):
        """What the table does not list is tried again as the dialog's unlisted action."""
        try:
            return self.click(action, [sheet])
        except Refusal as refusal:
            if refusal.code != "ml.unknown_row":
                raise
        return self.click(replace(action, deed=None), [sheet])


class Concealment(_SpecialAction, frozen=True):
    action: str | None = None
    successes: Count = 0

    def play(self):
        card = self.attempt(Conceal(deed=self.action), character({"infosec": self.successes}))
        return {"difficulty": read_difficulty(card), "noticed": card.after("actor0").noticed}


class Psi(_SpecialAction, frozen=True):
    effect: str | None = None
    willing: bool = False
    biological_brain: bool = False
    is_async: bool = field(default=True, name="async")

    def play(self):
        user = character({}, is_async=self.is_async, biological_brain=self.biological_brain)
        action = UsePsi(deed=self.effect, willing=self.willing, draw=LeaderChoices(SKILL))
        return {"difficulty": read_difficulty(self.attempt(action, user))}
