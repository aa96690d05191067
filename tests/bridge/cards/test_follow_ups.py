"""Each of a card's offers is taken once, and for the card's audience."""

import msgspec
import pytest

from support.bridge.relay import PLAYER, Relay, act, attack, on
from support.rules.fighters import at, fighter

SEEKER = "seeker-pistol-micromissile"
POINT = msgspec.to_builtins(at(20))


@pytest.fixture
def relay(host):
    host.faces["actor0.attack"] = 24
    relay = Relay(host.line(), ["vesper"], vesper=fighter(SEEKER), ann=fighter())
    relay.places = msgspec.to_builtins({"vesper": at(0), "ann": at(20)})
    return relay


def fire_on_a_timer(relay, **fields):
    timed = attack(SEEKER, habit={"mode": "SA"}, situation={"trigger": "timer"})
    return relay.play(act(timed, "vesper", point=POINT, **fields), bystanders=["ann"])


def taking(card, kind, **fields):
    offers = (offer["action"] for offer in card["report"]["parts"][0]["follow_ups"])
    action = next(action for action in offers if action["type"] == kind)
    return act(action, "vesper", point=POINT, follows=card["id"], **fields)


def test_a_missile_on_a_timer_goes_off_after_the_second_shot_and_is_undone_without_it(relay):
    first = fire_on_a_timer(relay)
    relay.play(taking(first, "ep.attack"), bystanders=["ann"])
    blast = relay.play(taking(first, "ep.detonate"), bystanders=["ann"])
    for kind in ("ep.attack", "ep.detonate"):
        assert relay.refusal(taking(first, kind), bystanders=["ann"]) == "already_followed"

    outcome = relay.submit(on(first, "undo"))["outcome"]
    relay.finish(outcome)

    assert [other["id"] for other in outcome["others"]] == [blast["id"]]
    assert (relay.actors["vesper"]["gear"][SEEKER]["spent"], relay.hurt("ann")) == (1, (0, 0))


def test_what_follows_a_secret_card_is_secret_or_else_for_its_player_and_the_gm(relay):
    """A player can reach a secret card once the GM has revealed it."""
    first = fire_on_a_timer(relay, mode="secret")

    second = relay.play(taking(first, "ep.attack", mode="public"), PLAYER, bystanders=["ann"])
    blast = relay.play(taking(first, "ep.detonate", mode="public"), bystanders=["ann"])

    assert (second["mode"], blast["mode"]) == ("gm", "secret")
