"""Cards are undone in any order, and only in the world's own past."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.bridge.relay import Host, Relay, act, bar, damage, on
from support.rules.characters import character
from support.suite import sweep


@pytest.fixture
def relay(host):
    return Relay(host.line(), guard=character(), other=character())


def test_undoing_an_earlier_hit_leaves_the_later_one(host, relay):
    host.faces["actor0.knockdown"] = 98
    first = relay.play(act(damage(9), "guard"))
    host.faces["actor0.knockdown"] = 1
    relay.play(act(damage(22), "guard"))
    assert relay.hurt("guard") == (31, 4)
    assert relay.derived["guard"]["statuses"] == ["knocked_down", "incapacitated", "bleeding"]

    undone = relay.play(on(first, "undo"))

    assert relay.hurt("guard") == (22, 3)
    assert (relay.derived["guard"]["statuses"], relay.derived["guard"]["health"]["value"]) == (
        [],
        8,
    )
    assert relay.refusal(on(undone, "undo")) == "already_undone"


def test_a_condition_stays_while_another_card_also_causes_it(host, relay):
    host.faces["actor0.knockdown"] = 98
    first = relay.play(act(damage(6), "guard"))
    relay.play(act(damage(6), "guard"))

    relay.play(on(first, "undo"))

    assert relay.conditions("guard") == ["knocked_down"]


def test_a_row_that_is_undone_stays_undone_through_an_amendment(relay):
    card = relay.play(on(relay.play(act(damage(5), "guard", "other")), "undo", part="actor0"))

    card = relay.play(on(card, "amend", action=damage(4)))

    assert (relay.hurt("guard"), relay.hurt("other"), card["undone"]) == ((0, 0), (4, 0), False)
    assert relay.play(on(card, "undo", part="actor1"))["undone"]


def test_undoing_a_healed_hit_and_then_the_healing_brings_nothing_back(relay):
    cards = [relay.play(act(action, "guard")) for action in (damage(9), bar(9))]

    for card in cards:
        relay.play(on(card, "undo"))
        assert relay.hurt("guard") == (0, 0)


def test_undo_reaches_the_body_that_was_hit_after_a_change_of_morph(relay):
    card = relay.play(act(damage(5), "guard"))
    guard = relay.actors["guard"]
    guard["items"]["spare"], guard["morph"] = guard["items"]["body"], "spare"
    guard["bodies"]["spare"] = {"damage": 7}

    relay.play(on(card, "undo"))

    bodies = relay.actors["guard"]["bodies"]
    assert {key: body["damage"] for key, body in bodies.items()} == {"body": 0, "spare": 7}


def test_undo_skips_a_deleted_actor_and_refuses_if_nobody_is_left(relay):
    card = relay.play(act(damage(5), "guard", "other"))
    del relay.actors["other"]

    assert relay.refusal(on(card, "undo", part="actor1")) == "nobody_to_undo"
    outcome = relay.submit(on(card, "undo"))["outcome"]
    assert (outcome["gone"], [patch["uuid"] for patch in outcome["patches"]]) == (
        ["other"],
        ["guard"],
    )


def test_a_restored_backup_has_its_own_past_and_not_its_lost_future(relay):
    early = relay.play(act(damage(5), "guard"))
    backup = relay.backup()
    relay.play(on(early, "undo"))
    late = relay.play(act(damage(3), "guard"))
    relay.submit(act(damage(20), "guard"))

    relay.restore(backup)

    assert relay.ask("resume", head=relay.head)["type"] == "done"
    assert relay.refusal(on(late, "undo")) == "unknown_card"
    relay.play(act(damage(1), "guard"))
    relay.play(on(early, "undo"))
    assert relay.hurt("guard") == (1, 0)


def test_a_copied_world_shares_the_past_and_nothing_after(host, relay):
    card = relay.play(act(damage(5), "guard"))
    copy = Relay(host.line("copy"))
    copy.restore(relay.backup())
    pending = relay.submit(act(damage(3), "guard"))["outcome"]

    assert copy.ask("resume", head=copy.head)["type"] == "done"
    copy.play(on(card, "undo"))
    relay.finish(pending)
    relay.play(on(card, "undo"))
    assert (copy.hurt("guard"), relay.hurt("guard")) == ((0, 0), (3, 0))


def test_a_deleted_journal_loses_old_undo_but_play_goes_on(host, relay):
    old = relay.play(act(damage(5), "guard"))
    host.restart(lose_journal=True)

    assert relay.refusal(on(old, "undo")) == "unknown_card"
    relay.play(on(relay.play(act(damage(3), "guard")), "undo"))
    assert relay.hurt("guard") == (5, 0)


ACTIONS = st.one_of(
    st.builds(damage, st.integers(0, 20) | st.just(9999), st.sampled_from(["direct", "stress"])),
    st.builds(bar, st.integers(-15, 25), st.sampled_from(["health", "lucidity"])),
)
VICTIMS = st.sampled_from([["guard"], ["other"], ["guard", "other"]])


@settings(max_examples=sweep(40, 120))
@given(st.lists(st.tuples(ACTIONS, VICTIMS), min_size=2, max_size=7), st.data())
def test_undoing_everything_in_any_order_restores_every_actor(plays, data):
    with Host(Path(":memory:")) as host:
        host.faces = {"actor0.knockdown": 71, "actor1.disorientation": 98}
        relay = Relay(host.line(), guard=character(), other=character(damage=4, stress=3))
        start, cards = relay.backup()[0], {}

        def attempt(intent):
            reply = relay.submit(intent)
            if reply.get("code") not in ("bar_unchanged", "other_action"):
                card = relay.finish(reply["outcome"])
                cards[card["id"]] = card

        for action, victims in plays:
            attempt(act(action, *victims))
        while standing := [card for card in cards.values() if not card["undone"]]:
            card = standing[data.draw(st.integers(0, len(standing) - 1))]
            parts = [p for p in card["report"]["parts"] if p["key"] not in card["undone_parts"]]
            ways = [on(card, "undo"), *(on(card, "undo", part=part["key"]) for part in parts)]
            ways += [
                on(card, "answer", slot=o["slot"], choice=o["choice"])
                for p in parts
                for o in p["offers"]
                if relay.moxie(p["who"]["uuid"])
            ]
            ways.append(on(card, "amend", action=data.draw(ACTIONS)))
            attempt(ways[data.draw(st.integers(0, len(ways) - 1))])

        assert relay.actors == start
