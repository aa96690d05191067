"""The kind `test`: one roll against a target number."""

from ep_rules.bounds import Record

from .side import Side, roll_side
from .supplied import D100

Inputs = Side


class Rolls(Record, frozen=True):
    roll: D100 = None


def run(inputs, rolls, profile_name):
    return roll_side(inputs, rolls.roll, profile_name)[1]
