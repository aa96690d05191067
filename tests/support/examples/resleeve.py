"""The kind `resleeve`: the three tests, with the modifiers that the case lists and no others."""

from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.actions.resleeve import Resleeve
from ep_rules.eclipse_phase.character import AptitudeScore, Morph
from ep_rules.eclipse_phase.durations import DAY
from ep_rules.eclipse_phase.resleeving import FACTORS

from .deed import Played, certain
from .side import ego_with
from .supplied import D100, Faces, numbered

TESTS = ("integration", "alienation", "continuity")


class Inputs(Record, frozen=True):
    SOM: AptitudeScore = 0
    INT: AptitudeScore = 0
    WIL: AptitudeScore = 0
    modifiers: tuple[int, ...] = ()
    continuity_sv: str | int = 0
    wounds: Amount = 0
    traumas: Amount = 0


class Rolls(Record, frozen=True):
    integration: D100 = None
    alienation: D100 = None
    continuity: D100 = None
    stress: Faces = ()


def run(inputs, rolls, profile_name):
    ego = ego_with(inputs, "SOM", "INT", "WIL")
    ego = replace(ego, items=ego.items | {"new": Morph(aptitude_max=40)})
    action = Resleeve(
        "new",
        amount=str(inputs.continuity_sv),
        factors=dict.fromkeys(FACTORS, False),
        modifier=sum(inputs.modifiers),
    )
    faces = {f"actor0.{test}": getattr(rolls, test) for test in TESTS}
    faces |= numbered("actor0.gap", rolls.stress)

    def play(high):
        played = Played(action, profile_name, ego, faces=faces, high=high)
        *alienation, continuity = played.sums("stress.taken")
        seconds = played.entry("integration").get("duration", 0)
        return {test: played.test(f"actor0.{test}") for test in TESTS} | {
            "penalty": -played.entry("integration").get("level", 0),
            "penalty_days": seconds and seconds // DAY,
            "alienation_stress": sum(alienation),
            "continuity_stress": continuity,
        }

    return certain(play)
