"""The kind `attack`, as far as hit or miss."""

from msgspec.structs import replace

from ep_rules.bounds import Record
from ep_rules.eclipse_phase.checks import winner
from ep_rules.eclipse_phase.tables import PROFILES, RangeBand

from .side import Side, roll_side
from .supplied import D100


class Defender(Side, frozen=True):
    fray: int | None = None
    ranged: bool = False

    def __post_init__(self):
        if self.base and self.fray is not None:
            raise ValueError("A defender has either base or fray")


class Inputs(Record, frozen=True):
    attacker: Side = Side()
    defender: Defender | None = None
    range_band: RangeBand | None = None


class Rolls(Record, frozen=True):
    attack: D100 = None
    defense: D100 = None


def run(inputs, rolls, profile_name):
    result, defense = {}, None
    attacker = replace(inputs.attacker, range_band=inputs.range_band or inputs.attacker.range_band)
    attack, result["attack"] = roll_side(attacker, rolls.attack, profile_name)
    if defender := inputs.defender:
        halved = defender.ranged and defender.fray is not None
        side = replace(defender, base=defender.fray or defender.base, fray=None)
        defense, result["defense"] = roll_side(side, rolls.defense, profile_name, halved=halved)
    if attack and (defense or not defender or not attack.success):
        result["hit"] = winner(attack, defense, PROFILES[profile_name]) == "a"
    return result
