"""The kinds of Eclipse Phase example.

Each is a record of its inputs. `Rolls` is the record of its dice, and `play(rolls, settings)`
returns its results under the keys that a case may expect.
"""

from .attack import AttackExample, ShockExample
from .damage import DamageExample, DiceExample
from .heal import HealExample
from .initiative import InitiativeExample
from .mind import ResleeveExample, StressExample
from .psi import PsiExample
from .ranges import RangeExample
from .skill_tests import FavorExample, OpposedExample, SingleTestExample
from .stats import StatsExample

KINDS = {
    "attack": AttackExample,
    "damage": DamageExample,
    "dice": DiceExample,
    "favor": FavorExample,
    "heal": HealExample,
    "initiative": InitiativeExample,
    "opposed": OpposedExample,
    "psi": PsiExample,
    "range": RangeExample,
    "resleeve": ResleeveExample,
    "shock": ShockExample,
    "stats": StatsExample,
    "stress": StressExample,
    "test": SingleTestExample,
}
