"""The kind `favor`: a Networking test, and what it uses up."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.model.character import Reputation
from ep_rules.eclipse_phase.model.ongoing import Ongoing
from ep_rules.eclipse_phase.reputation.favor import SeekFavor
from ep_rules.eclipse_phase.reputation.levels import FAVORS, rep_level

from .deed import Played, certain
from .side import Side, character_for, declared_by
from .supplied import D100

Level = Annotated[int, Meta(ge=1, le=5)]


class Inputs(Side, frozen=True):
    networking: Amount = 0
    rep: Reputation = 0
    favor_level: Level = 1
    used_levels: tuple[Level, ...] = ()
    burn: Amount = 0


class Rolls(Record, frozen=True):
    roll: D100 = None


def run(inputs, rolls, profile_name):
    used = {f"used{n}": Ongoing("favor", "c", level=n, duration=1) for n in inputs.used_levels}
    asker = character_for(replace(inputs, base=inputs.networking or inputs.base))
    asker = replace(asker, rep={"c": inputs.rep}, lasting=used)
    higher = any(n >= inputs.favor_level and n not in inputs.used_levels for n in FAVORS)
    action = SeekFavor(
        "c",
        inputs.favor_level,
        "custom_main",
        "higher" if higher else "burn",
        burn=inputs.burn,
        circumstances=declared_by(inputs),
        ignore_modifiers=inputs.moxie == "ignore_modifiers",
    )

    def play(high):
        faces, answers = {"actor0.roll": rolls.roll}, {"actor0.roll": inputs.moxie}
        played = Played(action, profile_name, asker, faces=faces, high=high, answers=answers)
        return played.test("actor0.roll") | {
            "rep_level": rep_level(inputs.rep),
            "level_spent": played.entry("favor").get("level"),
            "rep": inputs.rep + played.added("actor0", "c"),
        }

    return certain(play)
