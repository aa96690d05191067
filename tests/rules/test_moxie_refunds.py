"""A point of Moxie that is spent, then undone, comes back (EP-MOX-1)."""

import pytest

from ep_rules.eclipse_phase.character import Moxie
from support.characters import character
from support.relay import Relay, act, on, skill_test


def go_first(relay):
    return relay.play(act({"type": "ep.go_first", "combat": "c", "turn": 1, "phase": 1}, "ego"))


def flip(relay):
    card = relay.play(act(skill_test("perception"), "ego"))
    return relay.play(on(card, "answer", slot="actor0.roll", choice="flip"))


@pytest.mark.parametrize("spend", [go_first, flip])
@pytest.mark.parametrize("pool", [1, 3, 4])
def test_undoing_a_spend_restores_the_pool_even_above_the_stat(host, spend, pool):
    """A critical Integration leaves a point above the stat (EP-SLV-3)."""
    host.faces["actor0.roll"] = 72
    relay = Relay(host.line(), ego=character(totals={"perception": 50}, moxie=Moxie(pool, 3)))
    card = spend(relay)
    assert relay.moxie("ego") == pool - 1

    relay.play(on(card, "undo"))

    assert relay.moxie("ego") == pool
