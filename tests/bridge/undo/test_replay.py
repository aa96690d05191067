"""After an undo or an amendment, a value is what its standing changes and hand edits come to."""

import pytest

from ep_rules.eclipse_phase.model.character import LAPSED_KEPT, Moxie
from ep_rules.moonlight.sheets import MoonlightSheet, MoonlightSkill, MoonlightTrait
from support.bridge.relay import Relay, act, attack, bar, damage, on
from support.rules.characters import character
from support.rules.fighters import fighter

SMG = "submachine-gun"
RELOAD = {"type": "ep.reload", "weapon": SMG}
REFRESH = {"type": "ep.refresh_moxie"}
HARDEN = {"type": "ep.stress", "cause": "betrayal"}
BRACE = {"type": "ep.full_defense"}
HURT = {"type": "ml.inflict", "condition": "ego-damaged"}
NEW_SCENE = {"type": "ml.begin"}


def hours(count):
    return {"type": "ep.pass_time", "seconds": count * 3600, "flat": True}


def fire(mode):
    return attack(SMG, habit={"mode": mode})


def spend(turn):
    return {"type": "ep.go_first", "combat": "fight", "turn": turn, "phase": 1}


def pool(**traits):
    return {"type": "ml.test", "draw": {"skill": "combat", **traits}}


def plays(relay, *actions):
    return [relay.play(act(action, "ego")) for action in actions]


def undo(relay, *cards):
    for card in cards:
        relay.play(on(card, "undo"))


@pytest.fixture
def relay(host):
    host.faces["actor0.roll"] = 41
    ego = fighter(SMG, moxie=Moxie(3, 3), hardening={"betrayal": 4})
    return Relay(host.line(), ego=ego)


@pytest.fixture
def moonlight(host):
    traits = {"bold": MoonlightTrait("Bold"), "rash": MoonlightTrait("Rash", level=2)}
    return Relay(
        host.line(), ego=MoonlightSheet(skills={"a": MoonlightSkill("combat", 4)}, traits=traits)
    )


@pytest.mark.parametrize(
    ("actions", "undone", "left"),
    [
        ([damage(4), bar(4), damage(4)], 0, (4, 0)),
        ([damage(7), hours(60 * 24), damage(7)], 0, (7, 1)),
        ([damage(5), bar(4), bar(9)], 1, (0, 0)),
        ([damage(5), bar(2), bar(30, relative=False)], 1, (0, 0)),
        ([damage(7), hours(60 * 24), hours(60 * 24)], 1, (0, 0)),
        ([damage(18), hours(4 * 24), hours(1)], 1, (18, 3)),
    ],
    ids=["healed", "rested", "healed twice", "filled", "rested twice", "rested briefly"],
)
def test_later_hits_and_healing_stand_as_they_were_meant(relay, actions, undone, left):
    undo(relay, plays(relay, *actions)[undone])

    assert relay.hurt("ego") == left


@pytest.mark.parametrize(("healed", "left"), [(10, 0), (3, 2)])
def test_healing_takes_off_what_an_amendment_adds_to_an_earlier_hit(relay, healed, left):
    hit, _ = plays(relay, damage(2), bar(healed))

    relay.play(on(hit, "amend", action=damage(5)))

    assert relay.hurt("ego") == (left, 0)


def test_a_hand_edit_stands_where_it_was_made(relay):
    (first,) = plays(relay, damage(4))
    relay.actors["ego"]["bodies"]["body"]["damage"] = 0
    plays(relay, damage(5))

    undo(relay, first)

    assert relay.hurt("ego") == (5, 0)


def test_a_change_that_an_amendment_adds_comes_between_the_edits_before_and_after_it(relay):
    body = relay.actors["ego"]["bodies"]["body"]
    body["wounds"] = 2
    (scratch,) = plays(relay, damage(1))
    relay.actors["ego"]["bodies"]["body"]["wounds"] = 0
    plays(relay, damage(6))

    relay.play(on(scratch, "amend", action=damage(6)))

    assert relay.hurt("ego") == (12, 2)


def test_a_held_change_takes_its_place_when_it_is_applied(relay):
    (first,) = plays(relay, damage(4))
    held = relay.play(act(damage(5), "ego", hold=True))
    plays(relay, bar(4))
    relay.play(on(held, "confirm"))

    undo(relay, first)

    assert relay.hurt("ego") == (5, 0)


def test_a_refused_write_takes_its_place_when_it_is_tried_again(relay):
    refused = relay.finish(relay.submit(act(damage(5), "ego"))["outcome"], refused=["ego"])
    first, _ = plays(relay, damage(4), bar(9))
    relay.play(on(refused, "confirm"))

    undo(relay, first)

    assert relay.hurt("ego") == (5, 0)


def test_rounds_that_an_amendment_adds_are_fired_before_the_reload(relay):
    first, *_ = plays(relay, fire("SA"), RELOAD, fire("BF"))

    relay.play(on(first, "amend", action=fire("BF")))

    assert relay.actors["ego"]["gear"][SMG]["spent"] == 3


def test_undoing_a_reload_leaves_no_debt_of_rounds(relay):
    *earlier, reload, _ = plays(relay, fire("FA"), fire("FA"), RELOAD, fire("FA"))

    undo(relay, reload)
    assert relay.actors["ego"]["gear"][SMG]["spent"] == 20
    undo(relay, *earlier)
    assert relay.actors["ego"]["gear"][SMG]["spent"] == 10


def test_an_undo_is_not_refused_for_a_cost_that_is_still_pending(host):
    relay = Relay(host.line(), ego=fighter(SMG), foe=fighter())
    shot = relay.submit(act(fire("FA"), "ego", targets=["foe"]))["outcome"]
    unpaid = relay.finish(shot, refused=["ego"])
    plays(relay, fire("FA"), fire("BF"))

    relay.play(on(unpaid, "undo", part="target0"))

    assert (relay.actors["ego"]["gear"][SMG]["spent"], relay.hurt("foe")) == (20, (0, 0))


@pytest.mark.parametrize("later_shots", [0, 18])
def test_a_cost_cannot_be_raised_if_a_later_one_could_then_not_be_paid(relay, later_shots):
    _, first, *_ = plays(relay, fire("BF"), fire("SA"), fire("FA"), RELOAD)
    plays(relay, *[fire("SA")] * later_shots)

    assert relay.refusal(on(first, "amend", action=fire("FA"))) == "cannot_pay"
    assert relay.play(on(first, "amend", action=fire("BF")))["amended"]


@pytest.mark.parametrize(
    ("actions", "undone", "left"),
    [
        ([spend(1), REFRESH, HARDEN], 1, (2, 2)),
        ([spend(1), HARDEN, spend(2)], 0, (1, 2)),
        ([HARDEN, spend(1), REFRESH], 0, (3, 3)),
        ([spend(1), spend(2), REFRESH, spend(3), spend(4)], 2, (0, 3)),
    ],
)
def test_moxie_is_replayed_under_the_maximum_of_each_moment(relay, actions, undone, left):
    undo(relay, plays(relay, *actions)[undone])

    assert tuple(relay.actors["ego"]["moxie"].values()) == left


def test_a_held_hardening_lowers_the_pool_that_it_finds(host, relay):
    host.faces["actor0.roll"] = 72
    held = relay.play(act(HARDEN, "ego", hold=True))
    held = relay.play(on(held, "answer", slot="actor0.roll", choice="flip"))
    plays(relay, REFRESH)

    relay.play(on(held, "confirm"))

    assert relay.actors["ego"]["moxie"] == {"value": 2, "max": 2}


def test_a_refresh_also_fills_a_pool_that_was_full_at_the_time(host):
    relay = Relay(host.line(), ego=character(moxie=Moxie(2, 3)), ally=character(moxie=Moxie(0, 3)))
    (first,) = plays(relay, REFRESH)
    relay.play(act(REFRESH, "ego", "ally"))

    undo(relay, first)

    assert relay.moxie("ego") == 3


@pytest.mark.parametrize("others", [1, LAPSED_KEPT + 2], ids=["stored", "pruned"])
def test_undoing_time_brings_back_what_it_ended(host, relay, others):
    host.faces["actor0.unconsciousness"] = 98
    _, hour = plays(relay, damage(12), hours(1))
    for _ in range(others):
        plays(relay, BRACE, {"type": "ep.tick", "moment": "phase_start"})
    assert ("unconscious" in relay.conditions("ego")) == (others == 1)

    undo(relay, hour)

    assert relay.derived["ego"]["statuses"] == ["unconscious"]


def test_what_two_intervals_have_each_outlasted_stays_over_if_one_is_undone(host, relay):
    host.faces["actor0.unconsciousness"] = 98
    _, first, _, second = plays(relay, damage(12), hours(1), BRACE, hours(1))

    undo(relay, first)
    assert relay.derived["ego"]["statuses"] == []
    undo(relay, second)
    assert relay.derived["ego"]["statuses"] == ["unconscious", "full_defense"]


def test_undoing_earned_karma_that_was_spent_leaves_no_debt(moonlight):
    earn, reuse = pool(hindering=["rash"]), pool(helpful=["bold"])
    first, *_ = plays(moonlight, earn, reuse, reuse, earn)
    assert moonlight.actors["ego"]["karma"] == 3

    undo(moonlight, first)

    assert moonlight.actors["ego"]["karma"] == 2


@pytest.mark.parametrize(
    ("actions", "stage"),
    [([HURT, HURT | {"clear": True}, HURT], 1), ([HURT, HURT, HURT], 2)],
)
def test_a_condition_inflicted_again_outlasts_the_first(moonlight, actions, stage):
    undo(moonlight, plays(moonlight, *actions)[0])

    assert moonlight.actors["ego"]["conditions"]["ego-damaged"]["stage"] == stage


def test_a_new_scene_that_changed_nothing_still_starts_afresh(moonlight):
    _, first, _ = plays(moonlight, pool(helpful=["bold"]), NEW_SCENE, NEW_SCENE)

    undo(moonlight, first)

    assert moonlight.actors["ego"]["traits"]["bold"]["uses"] == 0
