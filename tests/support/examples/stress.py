"""The kind `stress`: one stress test, with its traumas and disorientation."""

from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.core.moxie import Spend
from ep_rules.eclipse_phase.core.stress import sanity
from ep_rules.eclipse_phase.mind.stress_tests import StressTest
from ep_rules.eclipse_phase.model.tables import AptitudeScore

from .deed import Played, certain
from .side import ego_with
from .supplied import D100, Faces, numbered


class Inputs(Record, frozen=True):
    WIL: AptitudeScore = 0
    sv: str | int = 0
    stress: Amount = 0
    traumas: Amount = 0
    wounds: Amount = 0
    psi: bool = False
    modifiers: tuple[int, ...] = ()
    moxie: Spend | None = None


class Rolls(Record, frozen=True):
    roll: D100 = None
    stress: Faces = ()
    disorientation: D100 = None


def run(inputs, rolls, profile_name):
    ego = replace(ego_with(inputs, "WIL"), stress=inputs.stress, psi=inputs.psi)
    action = StressTest(amount=str(inputs.sv), modifier=sum(inputs.modifiers), called=True)
    faces = {"actor0.roll": rolls.roll, "actor0.disorientation": rolls.disorientation}
    faces |= numbered("actor0.stress", rolls.stress)

    def play(high):
        before = "moxie" if inputs.moxie == "ignore_modifiers" else "roll"
        answers = {"actor0.roll": inputs.moxie, "actor0.call": before}
        played = Played(action, profile_name, ego, faces=faces, high=high, answers=answers)
        taken, traumas = (played.added("actor0", counter) for counter in ("stress", "traumas"))
        return played.test("actor0.roll") | {
            "stress_taken": taken,
            "total_stress": inputs.stress + taken,
            "traumas": traumas,
            "total_traumas": inputs.traumas + traumas,
            "disorientation_tn": played.test("actor0.disorientation").get("tn"),
            "disoriented": bool(played.entry("dazed")),
            "state": sanity(ego, inputs.stress + taken),
        }

    return certain(play)
