"""A sustained sleight needs a conscious user (EP-PSI-5)."""

from copy import deepcopy

import pytest

from ep_rules.eclipse_phase.model.durations import HOUR
from ep_rules.eclipse_phase.model.ongoing import Ongoing
from ep_rules.eclipse_phase.psi.use_sleight import UseSleight
from support.bridge.relay import Relay, act, bar, damage, on, skill_test
from support.rules.played import Outcome, async_

UNCONSCIOUS = {"out": {"kind": "unconscious"}}


@pytest.fixture
def relay(host):
    relay = Relay(host.line(), ada=async_("static", "downtime", "qualia", stress=5))
    for sleight in ("static", "qualia"):
        relay.play(act({"type": "ep.sleight", "sleight": sleight}, "ada"))
    return relay


def at_work(relay):
    keys = (row["label"]["key"] for row in relay.derived["ada"]["lasting"])
    return sorted(key.removeprefix("psi.name.") for key in keys if key.startswith("psi."))


def edit(relay, **fields):
    """A hand edit, after which the relay asks for the sheet's figures."""
    relay.actors["ada"] |= deepcopy(fields)
    (patch,) = relay.ask("derive", actors=[relay.snapshot("ada")])["patches"]
    relay._write(patch)


@pytest.mark.parametrize(
    "knockout",
    [damage(12), bar(-26), damage(60), bar(-26, "lucidity")],
    ids=["knocked out", "incapacitated", "dead", "catatonic"],
)
def test_a_sleight_ends_when_its_user_goes_down_and_comes_back_with_undo(relay, host, knockout):
    host.faces = {"actor0.unconsciousness": 98} if knockout == damage(12) else {}

    card = relay.play(act(knockout, "ada"))

    assert at_work(relay) == ["qualia"]
    relay.play(on(card, "undo"))
    assert at_work(relay) == ["qualia", "static"]


def test_a_sleight_outlasts_a_wound_but_does_not_come_back_on_waking(relay):
    relay.play(act(bar(-6), "ada"))
    assert at_work(relay) == ["qualia", "static"]

    relay.play(act(bar(-20), "ada"))
    relay.play(act(bar(30), "ada"))

    assert at_work(relay) == ["qualia"]


def test_a_sleight_does_nothing_for_a_user_knocked_out_by_hand_and_is_over_when_they_wake(relay):
    relay.play(act({"type": "ep.sleight", "sleight": "downtime"}, "ada"))
    relay.actors["ada"]["conditions"] = deepcopy(UNCONSCIOUS)
    card = relay.play(act(skill_test("research"), "ada"))
    terms = card["report"]["parts"][0]["steps"][0]["terms"]
    assert "psi.sustaining" not in [term["reason"]["key"] for term in terms]

    relay.play(act({"type": "ep.pass_time", "seconds": 8 * HOUR}, "ada"))

    assert (at_work(relay), relay.actors["ada"]["stress"]) == ([], 5)


@pytest.mark.parametrize(
    "fields",
    [{"conditions": UNCONSCIOUS}, {"bodies": {"body": {"damage": 35}}}, {"stress": 35}],
    ids=["an icon", "typed damage", "typed stress"],
)
def test_a_knock_out_by_hand_ends_a_sleight_and_waking_by_hand_does_not_bring_it_back(
    relay, fields
):
    awake = {name: relay.actors["ada"][name] for name in fields}
    edit(relay, **awake)
    assert at_work(relay) == ["qualia", "static"]

    edit(relay, **fields)
    edit(relay, **awake)

    assert at_work(relay) == ["qualia"]


def test_a_sleight_ended_by_hand_stays_ended_through_the_undo_of_other_cards(relay):
    use = relay.play(act({"type": "ep.sleight", "sleight": "downtime"}, "ada"))
    second = relay.play(act({"type": "ep.pass_time", "seconds": 1}, "ada"))
    edit(relay, conditions=UNCONSCIOUS)
    edit(relay, conditions={})

    for card in (second, use):
        relay.play(on(card, "undo"))
        assert at_work(relay) == ["qualia"]
    assert "downtime" not in [entry["what"] for entry in relay.actors["ada"]["lasting"].values()]


def test_a_sleight_does_not_begin_if_its_own_strain_drops_the_user():
    fresh, spent = (Outcome(UseSleight("static"), async_("static", damage=n)) for n in (0, 29))

    assert list(fresh.sheet().lasting.values()) == [Ongoing("sleight", "static")]
    assert spent.sheet().lasting == {}
