"""The sleights' figures (EP-PSI-8)."""

from typing import Literal

from ep_rules.bounds import Record

from ..model.tables import load


class Sleight(Record, frozen=True):
    """EP-PSI-8. `strength` is the size of its modifier on a success, and on an excellent one."""

    level: int
    skill: str | None
    range: Literal["self", "touch", "close"]
    strain: int
    duration: Literal["instant", "turns", "minutes", "sustained"]
    strength: tuple[int, int] = (0, 0)


SLEIGHTS = load("../catalog/data/sleights.json", dict[str, Sleight])
