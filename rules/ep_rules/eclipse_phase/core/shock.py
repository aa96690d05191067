"""Electric shock (EP-SPEC-6): how long it lasts, and the penalty that eases afterwards."""

from ep_rules.expression import divide_up
from ep_rules.phrases import say
from ep_rules.report import Term

from ..model.character import Character
from ..model.conditions import SHOCK_RECOVERY, SHORTEST_SHOCK
from ..model.durations import TURNS_A_MINUTE
from .checks import Check

# The penalty starts at three steps of −10.
WORST_STEPS = 3


def turns_helpless(check: Check) -> int:
    """Return how many turns the victim convulses after this test against a shock."""
    return 0 if check.success else max(SHORTEST_SHOCK, check.margin // 10)


def is_convulsing(character: Character) -> bool:
    """Whether a shock still leaves the character helpless, and not merely at a penalty."""
    entries = character.active_conditions.values()
    return any(c.kind == "shocked" and (c.left or 0) > SHOCK_RECOVERY for c in entries)


def shock_penalty(character: Character) -> Term:
    """Return the penalty left by the worst shock. Shocks do not stack.

    It eases by 10 a minute after a failed test ("shocked"), or 10 a turn after a passed one
    ("jolted").
    """
    turns_a_step = {"shocked": TURNS_A_MINUTE, "jolted": 1}
    steps = (
        divide_up(entry.left or 0, turns_a_step[entry.kind])
        for entry in character.active_conditions.values()
        if entry.kind in turns_a_step
    )
    return Term(say("shock.penalty"), -10 * min(WORST_STEPS, max(steps, default=0)))
