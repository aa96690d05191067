"""Ready-made d10 expressions, for damage, stress and healing (EP-DICE-2)."""

from ep_rules.expression import DiceGroup, Expression


def d10s(count: int, plus: int = 0) -> Expression:
    """Return `count`d10 + `plus`. A negative `count` subtracts the dice."""
    return Expression((DiceGroup(abs(count), 10, sign=1 if count > 0 else -1),), plus)


D10 = d10s(1)
HALF_D10 = Expression((DiceGroup(1, 10, divisor=2),), 0)
HALF_D10_DOWN = Expression((DiceGroup(1, 10, divisor=2, down=True),), 0)
