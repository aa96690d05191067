"""A point of Moxie that is spent, then undone, comes back (EP-MOX-1)."""

from itertools import permutations
from pathlib import Path

import pytest

from ep_rules.eclipse_phase.character import Moxie
from support.characters import character
from support.relay import Host, Relay, act, on, skill_test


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


def harden(relay, cause="betrayal", **how):
    """The fifth success against a horror costs a point of the stat (EP-STR-7)."""
    return relay.play(act({"type": "ep.stress", "cause": cause}, "ego", **how))


def harden_again(relay):
    return harden(relay, "isolation")


def refresh(relay):
    return relay.play(act({"type": "ep.refresh_moxie"}, "ego"))


def nearly_hardened(host):
    host.faces["actor0.roll"] = 41
    tested = {"betrayal": 4, "isolation": 4}
    ego = character(totals={"perception": 20}, moxie=Moxie(3, 3), hardening=tested)
    return Relay(host.line(), ego=ego)


def test_a_refund_that_hardening_keeps_out_comes_back_when_that_is_undone(host):
    relay = nearly_hardened(host)
    spent, hardened = flip(relay), harden(relay)

    relay.play(on(spent, "undo"))
    assert relay.actors["ego"]["moxie"] == {"value": 2, "max": 2}
    relay.play(on(hardened, "undo"))
    assert relay.actors["ego"]["moxie"] == {"value": 3, "max": 3}


def test_a_point_spent_on_a_hardening_that_waited_for_the_gm_comes_back(host):
    relay = nearly_hardened(host)
    host.faces["actor0.roll"] = 72
    card = relay.play(on(harden(relay, hold=True), "answer", slot="actor0.roll", choice="flip"))
    card = relay.play(on(card, "confirm"))
    assert relay.actors["ego"]["moxie"] == {"value": 2, "max": 2}

    relay.play(on(card, "undo"))

    assert relay.actors["ego"]["moxie"] == {"value": 3, "max": 3}


@pytest.mark.parametrize(
    "plays",
    [
        (flip, go_first, harden, harden_again),
        (flip, harden, harden_again, go_first),
        (flip, harden, go_first, refresh),
        (flip, refresh, go_first, harden),
        (harden, flip, harden_again, go_first),
    ],
)
def test_undoing_in_any_order_restores_the_pool_and_never_overfills_it(plays):
    for order in permutations(range(len(plays))):
        with Host(Path(":memory:")) as host:
            relay = nearly_hardened(host)
            cards = [play(relay) for play in plays]
            for index in order:
                relay.play(on(cards[index], "undo"))
                assert relay.moxie("ego") <= relay.actors["ego"]["moxie"]["max"]
            assert relay.actors["ego"]["moxie"] == {"value": 3, "max": 3}, order
