"""The kind `resleeve`: the three tests, with the modifiers that the case lists and no others."""

from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.core.stress import sanity, stress_value
from ep_rules.eclipse_phase.model.durations import DAY
from ep_rules.eclipse_phase.model.items import Morph, MorphKind
from ep_rules.eclipse_phase.model.tables import AptitudeScore
from ep_rules.eclipse_phase.resleeving.adjustment import FACTORS
from ep_rules.eclipse_phase.resleeving.resleeve import Resleeve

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
    stress: Amount = 0
    morph_type: MorphKind = "biomorph"


class Rolls(Record, frozen=True):
    integration: D100 = None
    alienation: D100 = None
    continuity: D100 = None
    stress: Faces = ()


def run(inputs, rolls, profile_name):
    ego = ego_with(inputs, "SOM", "INT", "WIL")
    items = ego.items | {"new": Morph(kind=inputs.morph_type, aptitude_max=40)}
    ego = replace(ego, items=items, stress=inputs.stress)
    action = Resleeve(
        "new",
        amount=str(inputs.continuity_sv),
        factors=dict.fromkeys(FACTORS, False),
        modifier=sum(inputs.modifiers),
    )
    faces = {f"actor0.{test}": getattr(rolls, test) for test in TESTS}
    # The dice are in order of use, so one too many for the gap was for a critical Alienation.
    spare = len(rolls.stress) > sum(h.count for h in stress_value(action.amount).groups)
    relief = 1 if spare and rolls.alienation is not None and rolls.alienation % 11 == 0 else 0
    faces |= numbered("actor0.relief", rolls.stress[:relief])
    faces |= numbered("actor0.gap", rolls.stress[relief:])

    def play(high):
        played = Played(action, profile_name, ego, faces=faces, high=high)
        *alienation, continuity = played.sums("stress.taken")
        seconds = played.entry("integration").get("duration", 0)
        total = inputs.stress + played.added("actor0", "stress")
        return {test: played.test(f"actor0.{test}") for test in TESTS} | {
            "penalty": -played.entry("integration").get("level", 0),
            "penalty_days": seconds and seconds // DAY,
            "alienation_stress": sum(alienation),
            "continuity_stress": continuity,
            "stress_taken": sum(alienation) + continuity,
            "total_stress": total,
            "traumas": played.added("actor0", "traumas"),
            "state": sanity(ego, total),
        }

    return certain(play)
