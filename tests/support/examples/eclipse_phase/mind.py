"""The kinds `stress` and `resleeve`."""

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.core.moxie import Spend
from ep_rules.eclipse_phase.core.stress import stress_value
from ep_rules.eclipse_phase.mind.stress_tests import StressTest
from ep_rules.eclipse_phase.model.character import Body
from ep_rules.eclipse_phase.model.durations import DAY
from ep_rules.eclipse_phase.model.items import Morph, MorphKind
from ep_rules.eclipse_phase.model.tables import HIGHEST_APTITUDE, AptitudeScore
from ep_rules.eclipse_phase.resleeving.adjustment import FACTORS
from ep_rules.eclipse_phase.resleeving.resleeve import Resleeve

from ..card import Card
from ..scripted_dice import D100, Faces, numbered, whatever_is_missing
from .d100 import read_test
from .sheets import character, moxie_after, moxie_before

RESLEEVING_TESTS = ("integration", "alienation", "continuity")


class _Ego(Record, frozen=True):
    WIL: AptitudeScore = 0
    stress: Amount = 0
    traumas: Amount = 0
    wounds: Amount = 0
    modifiers: tuple[int, ...] = ()

    def sheet(self, **fields):
        body = Body(wounds=self.wounds)
        return character(stress=self.stress, traumas=self.traumas, body=body, **fields)


def _read_mind(card):
    before, after = card.before("actor0"), card.after("actor0")
    icons = card.derived("actor0").statuses
    return {
        "total_stress": after.stress,
        "traumas": after.traumas - before.traumas,
        "state": next((state for state in ("insane", "catatonic") if state in icons), "active"),
    }


class StressExample(_Ego, frozen=True):
    """A stress test that the GM calls, and that the player rolls from the card."""

    sv: str | int = 0
    psi: bool = False
    moxie: Spend | None = None

    class Rolls(Record, frozen=True):
        roll: D100 = None
        stress: Faces = ()
        disorientation: D100 = None

    def play(self, rolls, settings):
        sheet = self.sheet(aptitudes={"WIL": self.WIL}, psi=self.psi)
        action = StressTest(amount=str(self.sv), modifier=sum(self.modifiers), called=True)
        answers = {
            "actor0.call": "moxie" if moxie_before(self.moxie) else "roll",
            "actor0.roll": moxie_after(self.moxie),
        }

        def face(dice):
            card = Card(action, settings, dice, [sheet], answers=answers)
            after = card.after("actor0")
            return read_test(card, "actor0.roll") | {
                **_read_mind(card),
                "stress_taken": after.stress - sheet.stress,
                "total_traumas": after.traumas,
                "disorientation_tn": read_test(card, "actor0.disorientation").get("tn"),
                "disoriented": "dazed" in after.condition_kinds,
            }

        faces = {"actor0.roll": rolls.roll, "actor0.disorientation": rolls.disorientation}
        return whatever_is_missing(face, faces | numbered("actor0.stress", rolls.stress))


class ResleeveExample(_Ego, frozen=True):
    """The three tests, with the modifiers that the case lists and no others."""

    SOM: AptitudeScore = 0
    INT: AptitudeScore = 0
    continuity_sv: str | int = 0
    morph_type: MorphKind = "biomorph"

    class Rolls(Record, frozen=True):
        integration: D100 = None
        alienation: D100 = None
        continuity: D100 = None
        stress: Faces = ()

    def play(self, rolls, settings):
        sheet = self.sheet(
            aptitudes={"SOM": self.SOM, "INT": self.INT, "WIL": self.WIL},
            items={"new": Morph(kind=self.morph_type, aptitude_max=HIGHEST_APTITUDE)},
        )
        action = Resleeve(
            "new",
            amount=str(self.continuity_sv),
            factors=dict.fromkeys(FACTORS, False),
            modifier=sum(self.modifiers),
        )
        return whatever_is_missing(
            lambda dice: _read_resleeving(Card(action, settings, dice, [sheet])), self._faces(rolls)
        )

    def _faces(self, rolls):
        # The case lists its d10s in order of use. If it has more than the Continuity test's stress
        # needs, the first is the stress that a critical Alienation test relieves.
        for_the_gap = sum(each.count for each in stress_value(str(self.continuity_sv)).groups)
        doubles = rolls.alienation is not None and rolls.alienation % 11 == 0
        relief = int(doubles and len(rolls.stress) > for_the_gap)
        return {
            **{f"actor0.{test}": getattr(rolls, test) for test in RESLEEVING_TESTS},
            **numbered("actor0.relief", rolls.stress[:relief]),
            **numbered("actor0.gap", rolls.stress[relief:]),
        }


def _read_resleeving(card):
    *alienation, continuity = (step.sum.value for step in card.sums("actor0", "stress.taken"))
    result = {test: read_test(card, f"actor0.{test}") for test in RESLEEVING_TESTS}
    result |= {"penalty": 0, "penalty_days": 0}
    for entry in card.after("actor0").ongoing("integration").values():
        result |= {
            "penalty": -entry.level,
            "penalty_days": entry.duration and entry.duration // DAY,
        }
    return result | {
        **_read_mind(card),
        "alienation_stress": sum(alienation),
        "continuity_stress": continuity,
        "stress_taken": sum(alienation) + continuity,
    }
