"""The kind `dice`: the total of an expression."""

from ep_rules.bounds import Record
from ep_rules.expression import parse

from .supplied import Faces, numbered, supplied


class Inputs(Record, frozen=True):
    expression: str


class Rolls(Record, frozen=True):
    damage: Faces = ()


def run(inputs, rolls, _profile_name):
    dice = supplied(numbered("damage", rolls.damage))
    return {"total": parse(inputs.expression).roll(dice, "damage").total}
