"""The dice of the book's sums (EP-DICE-2)."""

from ep_rules.expression import DiceGroup, Expression


def d10s(count: int, plus: int = 0) -> Expression:
    """A negative `count` takes dice away."""
    return Expression((DiceGroup(abs(count), 10, sign=1 if count > 0 else -1),), plus)


D10 = d10s(1)
HALF_D10 = Expression((DiceGroup(1, 10, divisor=2),), 0)
HALF_D10_DOWN = Expression((DiceGroup(1, 10, divisor=2, down=True),), 0)
