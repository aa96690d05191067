"""A blast's victims can be exempted and restored, and its card goes with the grenade's."""

import msgspec
import pytest

from ep_bridge.i18n import render
from ep_rules.moonlight.challenges import ChallengeSheet
from ep_rules.moonlight.sheets import MoonlightSheet, MoonlightSkill
from ep_rules.phrases import Phrase
from support.bridge.relay import PLAYER, Relay, act, attack, bar, damage, on, skill_test
from support.rules.fighters import at, fighter

FRAG = "frag-minigrenade"
POINT = msgspec.to_builtins(at(9))
NEARBY = ["ann", "bob"]


@pytest.fixture
def relay(host):
    host.faces["actor0.attack"] = 24
    relay = Relay(host.line(), ["vesper"], vesper=fighter(FRAG), ann=fighter(), bob=fighter())
    places = {"vesper": at(-5), "ann": at(9), "bob": at(10)}
    relay.places = msgspec.to_builtins(places)
    return relay


def grenade(trigger, **situation):
    return attack(FRAG, situation={"trigger": trigger, **situation})


def throw(relay, trigger):
    return relay.play(act(grenade(trigger), "vesper", point=POINT), bystanders=NEARBY)


def detonation(thrown):
    offer = thrown["report"]["parts"][0]["follow_ups"][0]
    return act(offer["action"], "vesper", point=offer["point"], follows=thrown["id"])


def headlines(card):
    lines = card["report"]["headlines"]
    return " ".join(render(msgspec.convert(line, Phrase), "en") for line in lines)


def revise(relay, intent):
    """Returns the revised card, and the cards that were undone with it."""
    outcome = relay.submit(intent)["outcome"]
    return relay.finish(outcome), outcome["others"]


def test_a_timer_amended_to_impact_goes_off_once(relay):
    thrown = throw(relay, "timer")
    blast = relay.play(detonation(thrown), bystanders=NEARBY)
    once = relay.hurt("ann")

    _, (follow_up,) = revise(relay, on(thrown, "amend", action=grenade("impact")))

    assert (follow_up["id"], follow_up["undone"]) == (blast["id"], True)
    assert relay.hurt("ann") == once != (0, 0)
    assert relay.refusal(on(blast, "undo")) == "stale_card"
    assert relay.refusal(on(follow_up, "undo")) == "already_undone"


def test_undoing_a_grenades_throw_undoes_its_blast(relay):
    start, thrown = relay.hurt("ann"), throw(relay, "timer")
    relay.play(detonation(thrown), bystanders=NEARBY)

    _, others = revise(relay, on(thrown, "undo"))

    assert (len(others), relay.hurt("ann"), relay.hurt("bob")) == (1, start, start)
    assert relay.refusal(detonation(thrown), bystanders=NEARBY) == "already_undone"


def test_a_row_that_is_undone_offers_nothing(relay):
    thrown = relay.play(on(throw(relay, "impact"), "undo", part="actor0"))
    thrown = relay.play(on(thrown, "amend", action=grenade("timer")))

    assert relay.refusal(detonation(thrown), bystanders=NEARBY) == "already_undone"


def test_an_amendment_that_leaves_the_grenade_where_it_lay_leaves_its_blast(relay):
    thrown = throw(relay, "timer")
    relay.play(detonation(thrown), bystanders=NEARBY)
    once = relay.hurt("ann")

    _, others = revise(relay, on(thrown, "amend", action=grenade("timer", timer_s=9)))

    assert (others, relay.hurt("ann")) == ([], once)


def test_moxie_cannot_move_a_grenade_that_has_gone_off(host, relay):
    host.faces["actor0.attack"] = 72
    thrown = throw(relay, "timer")
    relay.play(detonation(thrown), bystanders=NEARBY)

    flip = on(thrown, "answer", slot="actor0.attack", choice="flip")

    assert relay.refusal(flip, PLAYER) == "already_followed"


def test_a_headline_counts_only_those_who_are_not_exempt(relay):
    card = throw(relay, "impact")
    whole, taken = headlines(card), relay.hurt("bob")
    assert "2" in whole

    card = relay.play(on(card, "undo", part="bystander1"))
    assert ("2" in headlines(card), "1" in headlines(card)) == (False, True)
    assert relay.hurt("bob") == (0, 0)

    card = relay.play(on(card, "restore", part="bystander1"))
    assert (headlines(card), relay.hurt("bob"), card["undone_parts"]) == (whole, taken, [])


def test_nobody_wins_an_opposed_test_against_a_row_that_is_undone(relay):
    card = relay.play(act(skill_test("deception"), "vesper", targets=NEARBY))
    assert "Ann" in headlines(card)

    card = relay.play(on(card, "undo", part="target0"))

    assert ("Ann" in headlines(card), "Bob" in headlines(card)) == (False, True)


def test_a_challenge_is_not_won_by_a_row_that_is_undone(host):
    ana = MoonlightSheet(skills={"a": MoonlightSkill("combat", 6)})
    relay = Relay(host.line(), ana=ana, heist=ChallengeSheet(required=1))
    test = {"type": "ml.test", "draw": {"skill": "combat"}, "stage": "primary"}
    card = relay.play(act(test, "ana", targets=["heist"]))
    assert "won" in headlines(card)

    assert headlines(relay.play(on(card, "undo", part="challenge"))) == ""


def test_a_restored_row_returns_to_its_place_before_later_healing(relay):
    card = relay.play(act(damage(5), "ann", "bob"))
    relay.play(act(bar(3), "ann"))
    for part in ("actor0", "actor1"):
        card = relay.play(on(card, "undo", part=part))
    assert card["undone"]

    card = relay.play(on(card, "restore", part="actor0"))

    assert (relay.hurt("ann"), relay.hurt("bob"), card["undone"]) == ((2, 0), (0, 0), False)


def test_only_the_gm_restores_and_only_a_row_that_was_undone_by_itself(relay):
    card = relay.play(on(relay.play(act(damage(5), "ann", "bob")), "undo", part="actor0"))

    assert relay.refusal(on(card, "restore", part="actor0"), PLAYER) == "gm_only"
    assert relay.refusal(on(card, "restore", part="actor1")) == "not_undone"
    card = relay.play(on(card, "undo"))
    assert relay.refusal(on(card, "restore", part="actor0")) == "already_undone"


def test_what_an_amendment_adds_to_an_undone_row_is_restored_in_the_cards_place(relay):
    card = relay.play(on(relay.play(act(damage(0), "ann", "bob")), "undo", part="actor0"))
    relay.play(act(damage(1), "ann"))
    relay.play(act(bar(9), "ann"))
    card = relay.play(on(card, "amend", action=damage(5)))

    relay.play(on(card, "restore", part="actor0"))

    assert (relay.hurt("ann"), relay.hurt("bob")) == ((0, 0), (5, 0))
