"""Which cards are no Complex Action of their actors' (EP-TURN-2).

Any other card ends what the actor's earlier cards offer, such as a second shot. The module gets
these lists from `scripts/generate.py`.
"""

from .combat.deal_damage import DealDamage
from .combat.detonate import Detonate
from .combat.impact import Collide, Fall
from .combat.token_bar import TypeInBar
from .initiative.ambush import EndSurprise
from .initiative.roll_initiative import RollInitiative
from .initiative.tick import Tick
from .mind.stress_tests import StressTest
from .skill_tests.moxie_actions import GoFirst
from .skill_tests.roll_test import RollTest

# These happen to the actors, or take no time.
NO_ACTION = (
    Collide,
    DealDamage,
    Detonate,
    EndSurprise,
    StressTest,
    Fall,
    GoFirst,
    RollInitiative,
    Tick,
    TypeInBar,
)
# A glance or a word fits beside a Complex Action, and only the GM knows which a test is.
MAY_BE_QUICK = (RollTest,)
