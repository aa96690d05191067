"""Conditions: their penalty, how they worsen, and the test that ends them."""

from typing import Annotated

from msgspec import Meta, Struct

from ep_rules.bounds import Record
from ep_rules.moonlight_settings import MOST_POOL, ConditionRow
from ep_rules.phrases import Refusal

from .names import named

AGGRAVATED = 2

Severity = Annotated[int, Meta(ge=1, le=MOST_POOL)]


class Affliction(Record, frozen=True):
    """ML-COND-4: the original condition is kept. `stage` is 0 when clear and 2 when aggravated."""

    stage: Annotated[int, Meta(ge=0, le=AGGRAVATED)] = 0
    n: Severity = 1


class Ailment(Struct, frozen=True):
    """A condition as it stands. One with no penalty or recovery has ended all tests."""

    name: str
    penalty: int | None
    recovery: int | None
    skills: tuple[str, ...]


def ailment(row: ConditionRow, held: Affliction) -> Ailment:
    """ML-COND-1 to 4."""
    n = held.n if row.variable else 0
    skills = tuple(filter(None, (row.skill, row.other_skill)))
    if held.stage < AGGRAVATED:
        return Ailment(row.name, row.penalty + n, row.recovery + n, skills)
    name = row.aggravated_name or row.name
    if row.aggravated_penalty is None:
        return Ailment(name, None, None, ())
    return Ailment(name, row.aggravated_penalty + n, row.recovery + n + 1, skills)


def suffer(held: Affliction, n: int) -> Affliction:
    """ML-COND-5: a second time aggravates, and a third changes nothing."""
    return Affliction(min(AGGRAVATED, held.stage + 1), held.n if held.stage else n)


def recovery_difficulty(row: ConditionRow, held: Affliction) -> int:
    now = ailment(row, held)
    if now.recovery is None:
        raise Refusal("ml.no_recovery", condition=named(now.name))
    return now.recovery


def recover(held: Affliction, *, passed: bool) -> Affliction:
    """ML-COND-5: a pass removes it outright."""
    return Affliction(0, held.n) if passed else held
