"""Every action and kind of actor that the protocol carries. A new one is added here."""

from .eclipse_phase.actions.attack import Attack
from .eclipse_phase.actions.bar import TypeInBar
from .eclipse_phase.actions.damage import DealDamage
from .eclipse_phase.actions.detonate import Detonate
from .eclipse_phase.actions.escape import Escape
from .eclipse_phase.actions.impact import Collide, Fall
from .eclipse_phase.actions.readiness import FullDefense, Reload
from .eclipse_phase.actions.test import RollTest
from .eclipse_phase.actions.tick import Tick
from .eclipse_phase.sheet import CharacterSheet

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
)
AnySheet = CharacterSheet
