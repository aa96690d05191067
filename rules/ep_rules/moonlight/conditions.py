"""Conditions: their penalty, how they worsen, and the test that ends them."""

from typing import Annotated

from msgspec import Meta, Struct

from ep_rules.bounds import Record
from ep_rules.moonlight_settings import MOST_POOL, ConditionRow
from ep_rules.phrases import Refusal

from .names import named

AGGRAVATED = 2

Severity = Annotated[int, Meta(ge=1, le=MOST_POOL)]


class StoredCondition(Record, frozen=True):
    """A condition as a sheet stores it, under the key of its original form (ML-COND-4).

    `stage` is 0 when clear, 1 when suffered and 2 when aggravated. `n` is the severity of a
    variable condition, such as an infection.
    """

    stage: Annotated[int, Meta(ge=0, le=AGGRAVATED)] = 0
    n: Severity = 1


class ActiveCondition(Struct, frozen=True):
    """A condition's name, penalty and recovery test at its current stage.

    If `penalty` and `recovery` are None, the character can make no tests at all.
    """

    name: str
    penalty: int | None
    recovery: int | None
    skills: tuple[str, ...]


def active_condition(row: ConditionRow, stored: StoredCondition) -> ActiveCondition:
    """Combine a stored condition with its row of the table (ML-COND-1 to 4)."""
    n = stored.n if row.variable else 0
    skills = tuple(filter(None, (row.skill, row.other_skill)))
    if stored.stage < AGGRAVATED:
        return ActiveCondition(row.name, row.penalty + n, row.recovery + n, skills)
    name = row.aggravated_name or row.name
    if row.aggravated_penalty is None:
        return ActiveCondition(name, None, None, ())
    return ActiveCondition(name, row.aggravated_penalty + n, row.recovery + n + 1, skills)


def inflict(stored: StoredCondition, n: int) -> StoredCondition:
    """Inflict a condition. A second time aggravates it; a third does nothing (ML-COND-5)."""
    return StoredCondition(min(AGGRAVATED, stored.stage + 1), stored.n if stored.stage else n)


def recovery_difficulty(row: ConditionRow, stored: StoredCondition) -> int:
    now = active_condition(row, stored)
    if now.recovery is None:
        raise Refusal("ml.no_recovery", condition=named(now.name))
    return now.recovery


def recover(stored: StoredCondition, *, passed: bool) -> StoredCondition:
    """Apply a recovery test. A pass clears even an aggravated condition (ML-COND-5)."""
    return StoredCondition(0, stored.n) if passed else stored
