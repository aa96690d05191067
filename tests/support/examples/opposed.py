"""The kind `opposed`: two sides, and who wins or, in a variable test, who succeeds."""

from ep_rules.bounds import Record
from ep_rules.eclipse_phase.core.checks import variable_outcome, winner
from ep_rules.eclipse_phase.model.tables import PROFILES

from .side import Side, roll_side
from .supplied import D100


class Inputs(Record, frozen=True):
    a: Side = Side()
    b: Side = Side()
    variable: bool = False


class Rolls(Record, frozen=True):
    a: D100 = None
    b: D100 = None


def run(inputs, rolls, profile_name):
    result = {}
    a, result["a"] = roll_side(inputs.a, rolls.a, profile_name)
    b, result["b"] = roll_side(inputs.b, rolls.b, profile_name)
    if a and b and inputs.variable:
        result["outcome"] = variable_outcome(a, b)
    elif a and b:
        result["winner"] = winner(a, b, PROFILES[profile_name])
    return result
