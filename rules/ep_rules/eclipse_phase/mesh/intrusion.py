"""The tables of mesh intrusion (EP-MESH): operations, accounts, statuses and their modifiers."""

from typing import Literal, get_args

from ep_rules.phrases import say
from ep_rules.report import Term

from ..core.checks import Check
from ..model.ongoing import Account, IntruderStatus

CYBERBRAIN = -30
# An intruder's statuses, from best to worst.
LADDER: tuple[IntruderStatus, ...] = get_args(IntruderStatus)
ACCOUNTS: dict[Account, int] = {"user": 0, "security": -20, "admin": -30}

Subversion = Literal["access", "alter", "disrupt", "shut_down"]
Move = Literal["allowed", "upgrade", "crash_ai", "crash_infomorph", "wipe", "leave"]
# The system's countermeasures during a passive alert, and during an active one (EP-MESH-7).
Passive = Literal["hunt", "relogin", "reduce"]
Active = Literal["lockout", "trace", "counter", "reboot", "cut_wireless"]
Operation = Literal[Subversion, Move, Passive, Active]

SUBVERSIONS: dict[str, int] = {"access": 0, "alter": -10, "disrupt": -20, "shut_down": -30}
WINS_TO_CRASH: dict[str, int] = {"crash_ai": 2, "crash_infomorph": 3}


def status_modifier(status: IntruderStatus, *, subverting: bool) -> Term:
    """Return the modifier that an intruder's status gives to their tests (EP-MESH-3)."""
    values = {"hidden": 30 * subverting, "covert": 0, "spotted": -10, "locked": -20}
    return Term(say(f"mesh.status.{status}"), values[status])


def unnoticed(check: Check) -> IntruderStatus:
    """Return the status of an intruder who got in unnoticed with this roll (EP-MESH-1 and 2)."""
    return "hidden" if check.excellent else "covert"
