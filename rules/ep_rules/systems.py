"""Every action and kind of actor that the protocol carries. A new one is added here."""

from .eclipse_phase.actions.bar import TypeInBar
from .eclipse_phase.actions.damage import DealDamage
from .eclipse_phase.actions.test import RollTest
from .eclipse_phase.sheet import CharacterSheet

AnyAction = RollTest | DealDamage | TypeInBar
AnySheet = CharacterSheet
