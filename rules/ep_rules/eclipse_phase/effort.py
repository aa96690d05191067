"""Which cards are no Complex Action of their actors' (EP-TURN-2).

Any other card ends what the actor's earlier cards offer, such as a second shot. The module gets
these lists from `scripts/generate.py`.
"""

from .actions.ambush import EndSurprise
from .actions.bar import TypeInBar
from .actions.damage import DealDamage
from .actions.detonate import Detonate
from .actions.horror import FaceHorror
from .actions.impact import Collide, Fall
from .actions.initiative import RollInitiative
from .actions.moxie import GoFirst
from .actions.test import RollTest
from .actions.tick import Tick

# These happen to the actors, or take no time.
NO_ACTION = (
    Collide,
    DealDamage,
    Detonate,
    EndSurprise,
    FaceHorror,
    Fall,
    GoFirst,
    RollInitiative,
    Tick,
    TypeInBar,
)
# A glance or a word fits beside a Complex Action, and only the GM knows which a test is.
MAY_BE_QUICK = (RollTest,)
