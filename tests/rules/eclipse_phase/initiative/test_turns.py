"""What a character may do in a phase, and how far they move: EP-TURN-2 and 4."""

import msgspec
import pytest

from ep_bridge.i18n import render
from ep_rules.eclipse_phase.core.circumstances import Circumstances
from ep_rules.eclipse_phase.model.conditions import Condition
from ep_rules.eclipse_phase.model.items import Morph
from ep_rules.eclipse_phase.model.tables import Basis
from ep_rules.eclipse_phase.skill_tests.roll_test import RollTest
from ep_rules.phrases import Phrase
from ep_rules.world_settings import WorldSettings
from support.bridge.fight import Fight
from support.bridge.relay import Relay
from support.rules.characters import character
from support.rules.played import Outcome


@pytest.mark.parametrize(("roll", "metres"), [(9, 0), (29, 2), (70, 5), (71, 0)])
def test_a_sprint_gains_a_metre_for_each_ten_of_margin(roll, metres):
    """EP-TURN-4."""
    sprint = RollTest(Basis("freerunning"), Circumstances(sprint=True))
    done = Outcome(sprint, character(totals={"freerunning": 70}), faces={"actor0.roll": roll})

    assert done.parts["actor0"].facts[-1].phrase.slots == {"metres": metres}


def test_jumps_come_from_somatics_rounded_up():
    """EP-TURN-4."""
    totals = character(aptitudes={"SOM": 21}).totals(WorldSettings())

    assert (totals["running_jump"].value, totals["standing_jump"].value) == (5, 2)


def test_the_tracker_reminds_whoever_acts_of_their_actions_and_movement(host):
    """EP-TURN-2 and 4."""
    fight = Fight(Relay(host.line(), ann=character(morph=Morph(walk_m=8, run_m=40))))
    fight.step("next")

    hint = render(msgspec.convert(fight.rows["ann"]["hint"], Phrase), "en")

    assert hint.startswith("One Complex and one Quick Action, or three Quick. Walk 8 m or run 40 m")


def test_someone_in_a_seizure_loses_their_actions_until_the_next_turn_ends(host):
    """EP-PSI-6."""
    seized = character(overrides={"initiative": 1}, conditions={"fit": Condition("seizure")})
    fight = Fight(Relay(host.line(), ann=character(), bo=seized))

    assert fight.next(4) == ["1.1 ann", "2.1 ann", "3.1 ann", "3.1 bo"]
