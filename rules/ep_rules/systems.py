"""Every action, query and kind of actor that the protocol carries. A new one is added here."""

from .eclipse_phase.actions.ambush import Ambush
from .eclipse_phase.actions.attack import Attack
from .eclipse_phase.actions.bar import TypeInBar
from .eclipse_phase.actions.damage import DealDamage
from .eclipse_phase.actions.detonate import Detonate
from .eclipse_phase.actions.escape import Escape
from .eclipse_phase.actions.impact import Collide, Fall
from .eclipse_phase.actions.initiative import EndSurprise, GoFirst, RollInitiative
from .eclipse_phase.actions.readiness import FullDefense, Reload
from .eclipse_phase.actions.test import RollTest
from .eclipse_phase.actions.tick import Tick
from .eclipse_phase.sheet import CharacterSheet
from .eclipse_phase.tracker import Order, Track

AnyAction = (
    RollTest
    | DealDamage
    | TypeInBar
    | Attack
    | Detonate
    | Reload
    | FullDefense
    | Escape
    | Tick
    | Fall
    | Collide
    | RollInitiative
    | GoFirst
    | Ambush
    | EndSurprise
)
AnyQuery = Track
AnyFinding = Order
AnySheet = CharacterSheet
