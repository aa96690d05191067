"""Who may act, and what can be done to a card: answers, amendments and confirmations."""

import pytest

from ep_rules.eclipse_phase.model.character import Moxie
from support.bridge.relay import GM, PLAYER, Relay, act, damage, on, skill_test
from support.rules.characters import character

LOOK = act(skill_test("perception"), "vesper")
FLIP = {"slot": "actor0.roll", "choice": "flip"}


@pytest.fixture
def relay(host):
    host.faces["actor0.roll"] = 72
    vesper = character(totals={"perception": 50}, moxie=Moxie(2, 2))
    return Relay(host.line(), ["vesper"], vesper=vesper, guard=character(totals={"perception": 50}))


def roll_of(card):
    return card["report"]["parts"][0]["roll"]


@pytest.mark.parametrize(
    ("intent", "code"),
    [
        (act(skill_test("perception"), "guard"), "not_owner"),
        (act(damage(5), "vesper", "guard"), "not_owner"),
        (LOOK | {"mode": "secret"}, "gm_only"),
        (LOOK | {"targets": ["nobody"]}, "gone"),
        (act(damage("9999d10"), "vesper"), "too_many_dice"),
        ({"type": "answer", "card": "lost", "revision": 1, **FLIP}, "unknown_card"),
    ],
)
def test_a_bad_intent_rolls_and_records_nothing(host, relay, intent, code):
    assert relay.refusal(intent, PLAYER) == code
    assert host.rolled == []
    assert relay.ask("resume", head=None)["type"] == "done"


@pytest.mark.parametrize(
    ("kind", "fields"), [("undo", {}), ("confirm", {}), ("amend", {"action": skill_test("fray")})]
)
def test_a_player_cannot_revise_even_their_own_card(relay, kind, fields):
    card = relay.play(LOOK, PLAYER)

    assert relay.refusal(on(card, kind, **fields), PLAYER) == "gm_only"


def test_a_player_cannot_spend_the_moxie_of_another(relay):
    card = relay.play(act(skill_test("perception"), "guard"))

    assert relay.refusal(on(card, "answer", **FLIP), PLAYER) == "not_owner"


def test_two_tokens_of_one_actor_are_hit_once(relay):
    relay.tokens = {"Token.a": "guard", "Token.b": "guard"}

    relay.play(act(damage(5), "Token.a", "Token.b"))

    assert relay.hurt("guard") == (5, 0)


def test_moxie_flips_the_same_die_once_for_one_point(host, relay):
    card = relay.play(LOOK, PLAYER)

    flipped = relay.play(on(card, "answer", **FLIP), PLAYER)

    assert (roll_of(flipped), relay.moxie("vesper"), host.rolled) == (27, 1, ["actor0.roll"])
    assert relay.refusal(on(card, "answer", **FLIP), PLAYER) == "stale_card"
    upgrade = on(flipped, "answer", slot="actor0.roll", choice="upgrade")
    assert relay.refusal(upgrade, PLAYER) == "not_offered"


def test_moxie_is_paid_from_the_pool_as_it_is_now(relay):
    card = relay.play(LOOK, PLAYER)
    relay.actors["vesper"]["moxie"]["value"] = 0

    assert relay.refusal(on(card, "answer", **FLIP), PLAYER) == "cannot_pay"


@pytest.mark.parametrize("pool", [1, 2])
def test_undo_refunds_moxie_up_to_the_maximum(relay, pool):
    card = relay.play(on(relay.play(LOOK), "answer", **FLIP))
    relay.actors["vesper"]["moxie"]["value"] = pool

    relay.play(on(card, "undo"))

    assert relay.moxie("vesper") == 2


def test_an_answer_voided_by_an_amendment_is_refunded_and_stays_void(host, relay):
    host.faces["actor0.knockdown"] = 71
    card = relay.play(act(damage(6), "vesper"))
    card = relay.play(on(card, "answer", slot="actor0.knockdown", choice="flip"), PLAYER)
    assert (relay.conditions("vesper"), relay.moxie("vesper")) == ([], 1)

    card = relay.play(on(card, "amend", action=damage(5)))
    relay.play(on(card, "amend", action=damage(6)))

    assert (relay.conditions("vesper"), relay.moxie("vesper")) == (["knocked_down"], 2)


def test_an_amendment_keeps_the_dice_and_applies_only_the_difference(host, relay):
    card = relay.play(act(damage("2d10+2"), "guard"))
    relay.play(act(damage(3), "guard"))
    host.faces["damage.0"], rolled = 1, len(host.rolled)

    card = relay.play(on(card, "amend", action=damage("2d10-3")))

    assert (relay.hurt("guard"), card["amended"], len(host.rolled)) == ((10, 1), True, rolled)
    assert relay.refusal(on(card, "amend", action=skill_test("fray"))) == "other_action"


@pytest.mark.parametrize("how", [{"hold": True}, {"mode": "blind"}])
def test_held_effects_wait_for_the_gm_and_are_applied_once(relay, how):
    card = relay.play(act(damage(5), "guard", **how))
    assert (card["waiting"], relay.hurt("guard")) == (True, (0, 0))

    confirmed = relay.play(on(card, "confirm"))
    assert relay.refusal(on(card, "confirm")) == "stale_card"
    relay.play(on(confirmed, "confirm"))

    assert (confirmed["waiting"], relay.hurt("guard")) == (False, (5, 0))


def test_a_held_card_that_is_undone_is_never_applied(relay):
    card = relay.play(on(relay.play(act(damage(5), "guard", hold=True)), "undo"))

    relay.play(on(card, "confirm"))

    assert (card["waiting"], relay.hurt("guard")) == (False, (0, 0))


def test_an_amendment_of_a_blind_card_is_blind_and_waits_again(relay):
    card = relay.play(on(relay.play(act(damage(5), "guard", mode="blind")), "confirm"))

    card = relay.play(on(card, "amend", action=damage(2)))

    assert (card["mode"], card["waiting"], relay.hurt("guard")) == ("blind", True, (5, 0))


def test_a_player_learns_nothing_by_answering_a_blind_card(relay):
    card = relay.play(LOOK | {"mode": "blind"}, PLAYER)

    for choice in ("flip", "upgrade"):
        assert relay.refusal(on(card, "answer", **FLIP | {"choice": choice}), PLAYER) == "gm_only"


@pytest.mark.parametrize(("sender", "facts"), [(PLAYER, 0), (GM, 1)])
def test_a_preview_rolls_nothing_and_shows_only_the_gm_the_full_odds(host, relay, sender, facts):
    lie = act(skill_test("deception"), "vesper", targets=["guard"])
    snapshots = {uuid: relay.snapshot(uuid) for uuid in relay.actors}

    (part,) = relay.ask("preview", sender=sender, act=lie, snapshots=snapshots)["report"]["parts"]

    assert (len(part["facts"]), host.rolled) == (facts, [])


def test_what_a_card_offers_next_is_taken_once_unless_undone(host):
    relay = Relay(host.line(), guard=character())
    offer = relay.play(act(damage(1), "guard"))["id"]
    second = relay.play(act(damage(2), "guard", follows=offer))

    assert relay.refusal(act(damage(2), "guard", follows=offer)) == "already_followed"

    relay.play(on(second, "undo"))
    relay.play(act(damage(4), "guard", follows=offer))
    assert relay.hurt("guard") == (5, 0)
