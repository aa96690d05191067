"""Every action, query and kind of actor that the protocol carries. A new one is added here."""

from .action import Action, Sheet
from .eclipse_phase.actions.ambush import Ambush, EndSurprise
from .eclipse_phase.actions.attack import Attack
from .eclipse_phase.actions.bar import TypeInBar
from .eclipse_phase.actions.damage import DealDamage
from .eclipse_phase.actions.detonate import Detonate
from .eclipse_phase.actions.escape import Escape
from .eclipse_phase.actions.favor import SeekFavor
from .eclipse_phase.actions.hack import Hack
from .eclipse_phase.actions.horror import FaceHorror
from .eclipse_phase.actions.impact import Collide, Fall
from .eclipse_phase.actions.initiative import RollInitiative
from .eclipse_phase.actions.intrude import Intrude
from .eclipse_phase.actions.moxie import GoFirst, RefreshMoxie
from .eclipse_phase.actions.pass_time import PassTime
from .eclipse_phase.actions.psychosurgery import MergeForks, Psychosurgery, Therapy
from .eclipse_phase.actions.readiness import FullDefense, Reload
from .eclipse_phase.actions.resleeve import BackUp, Resleeve
from .eclipse_phase.actions.sleight import UseSleight
from .eclipse_phase.actions.test import RollTest
from .eclipse_phase.actions.tick import Tick
from .eclipse_phase.actions.treat import Treat
from .eclipse_phase.sheet import CharacterSheet
from .eclipse_phase.tracker import Order, Track
from .moonlight.actions.acquire import Acquire
from .moonlight.actions.afflict import Inflict, Recover
from .moonlight.actions.conflict import CloseConflict, RollReserves, TradeBlows
from .moonlight.actions.deed import Conceal, UsePsi
from .moonlight.actions.opposed import OpposePools
from .moonlight.actions.refresh import BeginAnew
from .moonlight.actions.test import RollPool
from .moonlight.challenges import ChallengeSheet
from .moonlight.conflicts import ConflictSheet
from .moonlight.sheets import MoonlightSheet, VehicleSheet
from .query import Query

EclipsePhaseAction = (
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
    | FaceHorror
    | Therapy
    | Psychosurgery
    | Treat
    | PassTime
    | RefreshMoxie
    | UseSleight
    | Intrude
    | Hack
    | SeekFavor
    | Resleeve
    | BackUp
    | MergeForks
)
MoonlightAction = (
    RollPool
    | OpposePools
    | Inflict
    | Recover
    | RollReserves
    | TradeBlows
    | CloseConflict
    | Acquire
    | Conceal
    | UsePsi
    | BeginAnew
)
MoonlightActor = MoonlightSheet | VehicleSheet | ChallengeSheet | ConflictSheet

AnyAction = EclipsePhaseAction | MoonlightAction
AnyQuery = Track
AnyFinding = Order
AnySheet = CharacterSheet | MoonlightActor

_GAMES = (EclipsePhaseAction | Track | CharacterSheet, MoonlightAction | MoonlightActor)


def same_game(one: Action | Query | Sheet, other: Sheet) -> bool:
    """A world may hold actors of every game, but each game's rules read only its own."""
    return any(isinstance(one, game) and isinstance(other, game) for game in _GAMES)
