"""A held card is judged on the sheets as they were rolled, and applied to them as they are now."""

import msgspec
import pytest

from ep_bridge.i18n import render
from ep_rules.eclipse_phase.model.character import Moxie
from ep_rules.eclipse_phase.model.items import Morph
from ep_rules.phrases import Phrase
from support.bridge.relay import Relay, act, attack, damage, on
from support.rules.fighters import fighter

CONFIRM = {"damage": "confirm"}
SHOT = act(attack("medium-pistol"), "vesper", targets=["guard"])


@pytest.fixture
def relay(host):
    host.faces |= {"actor0.attack": 24, "target0.defense": 31}
    guard = fighter(morph=Morph("Splicer", durability=35), moxie=Moxie(2, 2))
    return Relay(host.line(), vesper=fighter("medium-pistol", moxie=Moxie(2, 2)), guard=guard)


def row(card):
    return card["report"]["parts"][-1]


def facts(card):
    return [render(msgspec.convert(fact["phrase"], Phrase), "en") for fact in row(card)["facts"]]


def wounds_counted(card):
    terms = (term for step in row(card)["steps"] for term in step["terms"])
    return {term["value"] // -10 for term in terms if term["reason"]["key"] == "reason.wounds"}


def test_a_victim_who_has_spent_moxie_on_a_held_hit_still_takes_it_on_top_of_another(host, relay):
    host.faces["actor0.knockdown"] = 80
    first, second = (relay.play(act(damage(18), "guard", hold=True)) for _ in range(2))
    second = relay.play(on(second, "answer", slot="actor0.knockdown", choice="flip"))

    relay.play(on(first, "confirm"))
    second = relay.play(on(second, "confirm"))

    assert any("36" in fact and "35" in fact for fact in facts(second))
    assert wounds_counted(second) == {4}
    assert (relay.hurt("guard"), relay.moxie("guard")) == ((36, 4), 1)


@pytest.mark.parametrize("since", [{"type": "ep.full_defense"}, damage(1)], ids=lambda a: a["type"])
def test_a_shown_hit_stays_a_hit_whatever_its_victim_has_done_since(relay, since):
    shown = relay.play(SHOT, table=CONFIRM)
    relay.play(act(since, "guard"))
    before, _ = relay.hurt("guard")

    applied = relay.play(on(shown, "confirm"))

    assert row(applied)["steps"][0] == row(shown)["steps"][0]
    assert relay.hurt("guard") == (before + 17, 2)


def test_a_held_hit_is_applied_to_the_body_that_it_struck(relay):
    shown = relay.play(SHOT, table=CONFIRM)
    guard = relay.actors["guard"]
    guard["items"]["spare"], guard["morph"] = guard["items"]["body"], "spare"

    relay.play(on(shown, "confirm"))

    assert {key: b["damage"] for key, b in relay.actors["guard"]["bodies"].items()} == {"body": 17}


def test_moxie_that_avoids_an_applied_hit_takes_its_damage_back_at_once(host, relay):
    host.faces |= {"actor0.attack": 12, "target0.defense": 31}
    applied = relay.play(on(relay.play(SHOT, table=CONFIRM), "confirm"))
    assert relay.hurt("guard") == (17, 2)

    avoided = relay.play(on(applied, "answer", slot="target0.defense", choice="flip"))

    assert (relay.hurt("guard"), relay.moxie("guard"), avoided["waiting"]) == ((0, 0), 1, False)


def test_moxie_that_worsens_an_applied_hit_waits_for_the_gm(host, relay):
    host.faces["actor0.attack"] = 42
    applied = relay.play(on(relay.play(SHOT, table=CONFIRM), "confirm"))

    worse = relay.play(on(applied, "answer", slot="actor0.attack", choice="flip"))

    assert (relay.hurt("guard"), worse["waiting"]) == ((12, 1), True)
    relay.play(on(worse, "confirm"))
    assert relay.hurt("guard") == (17, 2)


def test_time_that_was_held_also_passes_for_conditions_begun_since(relay):
    minute = act({"type": "ep.pass_time", "seconds": 60}, "vesper", "guard", hold=True)
    held = relay.play(minute)
    relay.play(act({"type": "ep.full_defense"}, "guard"))

    relay.play(on(held, "confirm"))

    assert relay.derived["guard"]["statuses"] == []


def test_undoing_and_restoring_a_row_does_not_apply_what_it_waits_for(host, relay):
    host.faces["actor0.attack"] = 42
    card = relay.play(on(relay.play(SHOT, table=CONFIRM), "confirm"))
    card = relay.play(on(card, "answer", slot="actor0.attack", choice="flip"))

    card = relay.play(on(relay.play(on(card, "undo", part="target0")), "restore", part="target0"))

    assert (relay.hurt("guard"), card["waiting"]) == ((0, 0), True)
