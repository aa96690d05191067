"""Moonlight's rules that say what is rolled, played as whole actions. Every die is a success."""

import msgspec
import pytest

from ep_rules.moonlight.conflicts import ConflictSheet, Participant
from ep_rules.moonlight.sheets import MoonlightSheet, MoonlightSkill, Network
from support.bridge.relay import Relay, act

SKILLS = {
    "a": MoonlightSkill("Guts", 9),
    "b": MoonlightSkill("combat", 1),
    "c": MoonlightSkill("InfoSec", 7),
}


@pytest.fixture
def relay(host):
    person = MoonlightSheet(skills=SKILLS, reputations={"at": Network("@", 3, 1)})
    sides = {"p": Participant("ana", "a"), "q": Participant("bob", "b")}
    return Relay(host.line(), ana=person, bob=person, duel=ConflictSheet(participants=sides))


def play(relay, kind, fields, **involved):
    """The part of whoever acts."""
    return relay.play(act({"type": f"ml.{kind}", **fields}, "ana", **involved))["report"]["parts"][
        0
    ]


def test_a_pool_is_rolled_against_the_difficulty_set_and_others_can_join(relay):
    """ML-TEST-1, ML-COOP-1."""
    test = {"draw": {"skill": "combat"}, "difficulty": 2}
    alone, helped = play(relay, "test", test), play(relay, "test", test, helpers=["bob"])

    assert [(part["tally"], part["tone"] == "bad") for part in (alone, helped)] == [
        (1, True),
        (2, False),
    ]


def test_a_substitute_skill_does_its_whole_damage(relay):
    """ML-CONF-3."""
    relay.play(act({"type": "ml.reserves"}, "ana", "bob", targets=["duel"]))

    play(relay, "exchange", {"draw": {"skill": "infosec"}}, targets=["bob", "duel"])

    assert msgspec.convert(relay.actors["bob"], MoonlightSheet).reserve_left == 10 - (7 - 1)


def test_a_purchase_rolls_the_reputation_as_a_skill(relay):
    """ML-REP-1."""
    assert play(relay, "acquire", {"reputation": "at", "purchase": {}})["tally"] == 3


@pytest.mark.parametrize(("modifier", "noticed"), [(-4, False), (-5, True)])
def test_an_unlisted_intrusion_is_arduous_and_a_failure_is_noticed(relay, modifier, noticed):
    """ML-HACK-3."""
    part = play(relay, "conceal", {"draw": {"modifier": modifier}})

    assert (part["tally"], relay.actors["ana"]["noticed"]) == (7 + modifier, noticed)
