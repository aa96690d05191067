"""Counts each player's dice, and compares them with a fair die."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from ep_bridge.i18n import Language, decimal, printable, render
from ep_rules.phrases import say
from ep_rules.visibility import shows_figures

from .recap_entries import RecapEntry

# 19 times in 20, the mean of a fair die's rolls is within this many standard errors of the ideal.
_USUAL = NormalDist().inv_cdf(0.975)
FEWEST_TO_JUDGE = 20


@dataclass(slots=True)
class DiceStats:
    """One roller's readings of one kind of die. A d100 reads from 00 to 99."""

    name: str
    faces: int
    readings: Counter[int] = field(default_factory=Counter)

    @property
    def lowest(self) -> int:
        return 0 if self.faces == 100 else 1

    @property
    def rolls(self) -> int:
        return self.readings.total()

    @property
    def mean(self) -> float:
        return sum(reading * times for reading, times in self.readings.items()) / self.rolls

    @property
    def fair_mean(self) -> float:
        return self.lowest + (self.faces - 1) / 2

    @property
    def usual_means(self) -> tuple[float, float] | None:
        """The range that a fair die's mean stays in, 19 times in 20. None with too few rolls."""
        if self.rolls < FEWEST_TO_JUDGE:
            return None
        spread = _USUAL * sqrt((self.faces**2 - 1) / 12 / self.rolls)
        return self.fair_mean - spread, self.fair_mean + spread

    def bars(self) -> dict[str, int]:
        """The bars of a histogram, by label. A d100's readings are grouped in tens."""
        if self.faces < 100:
            return {str(face): self.readings[face] for face in range(1, self.faces + 1)}
        tens = Counter(reading // 10 for reading in self.readings.elements())
        return {f"{ten}0–{ten}9": tens[ten] for ten in range(10)}

    def summary(self, language: Language) -> str:
        def tenths(number: float) -> str:
            return decimal(f"{number:.1f}", language)

        mean, fair = tenths(self.mean), tenths(self.fair_mean)
        if (usual := self.usual_means) is None:
            verdict = say("history.luck.few")
        else:
            key = "usual" if usual[0] <= self.mean <= usual[1] else "unusual"
            verdict = say(f"history.luck.{key}", low=tenths(usual[0]), high=tenths(usual[1]))
        text = say("history.luck.mean", count=self.rolls, mean=mean, fair=fair, verdict=verdict)
        return render(text, language)


class DiceTally:
    """Counts the dice of tests, as they fell: before Moxie, and even if the card was undone.

    Damage dice are left out, since a card does not say whose they are.
    """

    def __init__(self, language: Language, *, public: bool) -> None:
        self._gm, self._public = render(say("history.luck.gm"), language), public
        self._stats: dict[tuple[str | None, int], DiceStats] = {}

    def add(self, entry: RecapEntry) -> None:
        counted = set()
        for part in entry.report.parts:
            if self._public and not shows_figures(part.who):
                continue
            roller = None if part.who.npc else part.who.uuid
            name = self._gm if part.who.npc else printable(part.who.name)
            for step in part.steps:
                for die in step.dice:
                    if die not in counted and (die.faces == 100 or step.counts_from is not None):
                        counted.add(die)
                        stats = self._stats.setdefault(
                            (roller, die.faces), DiceStats(name, die.faces)
                        )
                        stats.readings[die.face % 100] += 1

    def __iter__(self) -> Iterator[DiceStats]:
        rollers = sorted(self._stats, key=lambda key: (key[0] is None, self._stats[key].name, key))
        return (self._stats[key] for key in rollers)
