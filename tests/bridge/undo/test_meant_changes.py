"""A card records what it meant to do, even if that changed nothing at the time.

It shows when an earlier card is undone: of two cards that end one condition, the second then ends
it.
"""

import pytest
from msgspec.structs import replace

from ep_bridge.undo.replay import Count, Swap, condense, replay
from ep_rules.eclipse_phase.model.conditions import Condition
from ep_rules.eclipse_phase.model.durations import HOUR
from ep_rules.eclipse_phase.model.items import Morph
from ep_rules.eclipse_phase.model.ongoing import Intrusion, Ongoing
from support.bridge.relay import Relay, act, bar, damage, on
from support.rules.played import async_

SEVERE_FAILURE, CRITICAL_FAILURE = 98, 99
THERAPY = {"type": "ep.therapy", "points": 1}


def new_relay(host, **fields):
    totals = {"infosec": 60, "medicine": 60}
    ada = async_("static", "downtime", totals=totals, **fields)
    spares = {"spare": Morph("Exalt"), "clone": Morph("Menton")}
    return Relay(host.line(), ada=replace(ada, items=ada.items | spares), bob=async_(totals=totals))


def sleight(name):
    return {"type": "ep.sleight", "sleight": name}


def resleeve(morph, **options):
    return {"type": "ep.resleeve", "morph": morph, **options}


def hack(operation):
    return {"type": "ep.hack", "intrusion": "vault", "operation": operation}


def play(relay, *actions):
    return [relay.play(act(action, "ada")) for action in actions]


def live(relay, kind):
    sheet = relay.actors["ada"]
    entries = (*sheet["lasting"].values(), *sheet["conditions"].values())
    return [entry for entry in entries if entry["kind"] == kind and not entry["ended"]]


def suffering(*kinds):
    return {"conditions": {kind: Condition(kind) for kind in kinds}}


@pytest.mark.parametrize(
    ("kind", "fields", "first", "second", "left"),
    [
        ("sleight", {}, resleeve("spare"), resleeve("clone"), 0),
        ("sleight", {}, sleight("static"), sleight("static"), 1),
        ("sleight", {}, resleeve("spare"), damage(30), 0),
        ("fork", {}, *[resleeve("body", continuity="fork")] * 2, 1),
        ("primed", {"stress": 5}, THERAPY, THERAPY, 0),
        ("treated", suffering("treated"), damage(6), damage(6), 0),
    ],
    ids=["new morph", "new use", "knocked out", "new fork", "therapy", "new wound"],
)
def test_what_two_cards_end_stays_ended_when_the_first_is_undone(
    host, kind, fields, first, second, left
):
    lasting = {"use": Ongoing("sleight", "static"), "a": Ongoing("fork"), "b": Ongoing("primed")}
    relay = new_relay(host, lasting=lasting, **fields)
    card, _ = play(relay, first, second)

    relay.play(on(card, "undo"))

    assert len(live(relay, kind)) == left


@pytest.mark.parametrize(
    ("kind", "action"),
    [("held", {"type": "ep.escape"}), ("surprised", {"type": "ep.end_surprise"})],
)
def test_getting_free_again_also_ends_what_an_undone_card_had_ended(host, kind, action):
    relay = new_relay(host, **suffering(kind))
    host.faces = {"target0.roll": SEVERE_FAILURE}
    first = relay.play(act(action, "ada", targets=["bob"]))
    relay.actors["ada"]["conditions"]["again"] = {"kind": kind}
    relay.play(act(action, "ada", targets=["bob"]))

    relay.play(on(first, "undo"))

    assert live(relay, kind) == []


def test_a_morph_that_was_left_twice_stays_familiar_when_the_first_move_is_undone(host):
    relay = new_relay(host)
    first, *_ = play(relay, resleeve("spare"), resleeve("body"), resleeve("clone"))

    relay.play(on(first, "undo"))

    assert sorted(entry["other"] for entry in live(relay, "past_morph")) == ["body", "spare"]


def test_downtime_soothes_the_stress_that_an_undo_brings_back(host):
    relay = new_relay(host, stress=5)
    rest = {"type": "ep.pass_time", "seconds": 8 * HOUR}
    soothed, *_ = play(relay, bar(5, "lucidity"), sleight("downtime"), rest)

    relay.play(on(soothed, "undo"))

    assert relay.actors["ada"]["stress"] == 3


def test_downtime_does_nothing_for_someone_whom_the_interval_finds_unconscious(host):
    relay = new_relay(host, stress=5, lasting={"use": Ongoing("sleight", "downtime")}, damage=30)

    play(relay, {"type": "ep.pass_time", "seconds": 12 * HOUR})

    assert (relay.actors["ada"]["stress"], live(relay, "sleight")) == (5, [])


@pytest.mark.parametrize(
    ("status", "operation", "rolls", "field", "expected"),
    [
        ("covert", "access", [SEVERE_FAILURE] * 2, "status", "spotted"),
        ("spotted", "access", [SEVERE_FAILURE] * 2, "status", "locked"),
        ("covert", "access", [CRITICAL_FAILURE] * 2, "status", "locked"),
        ("covert", "access", [CRITICAL_FAILURE, SEVERE_FAILURE], "status", "spotted"),
        ("spotted", "upgrade", [10, 10], "status", "covert"),
        ("spotted", "reduce", [1, 1], "account", "security"),
    ],
)
def test_an_intruder_is_where_the_second_card_alone_would_put_them(
    host, status, operation, rolls, field, expected
):
    relay, cards = new_relay(host, intrusions={"vault": Intrusion("Vault", status, "admin")}), []
    for roll in rolls:
        host.faces = {"actor0.roll": roll}
        cards += play(relay, hack(operation))

    relay.play(on(cards[0], "undo"))

    assert relay.actors["ada"]["intrusions"]["vault"][field] == expected


def test_a_slip_that_has_waited_does_not_unlock_an_intruder(host):
    relay = new_relay(host, intrusions={"vault": Intrusion("Vault")})
    host.faces = {"actor0.roll": SEVERE_FAILURE}
    held = relay.play(act(hack("access"), "ada", hold=True))
    host.faces = {"actor0.roll": CRITICAL_FAILURE}
    play(relay, hack("access"))

    card = relay.play(on(held, "confirm"))

    assert relay.actors["ada"]["intrusions"]["vault"]["status"] == "locked"
    assert "mesh.status.locked" in str(card["report"]["parts"][0]["facts"])


@pytest.mark.parametrize("disorders", [0, 1])
def test_a_therapy_that_has_waited_treats_only_what_its_hours_were_for(host, disorders):
    lasting = {f"d{n}": Ongoing("disorder", level=4) for n in range(disorders)}
    relay = new_relay(host, traumas=1, lasting=lasting)
    held = relay.play(act(THERAPY, "ada", hold=True))
    play(relay, THERAPY)

    relay.play(on(held, "confirm"))

    assert (relay.actors["ada"]["traumas"], len(live(relay, "disorder"))) == (0, disorders)


def test_a_therapy_that_has_waited_applies_though_the_disorder_is_gone(host):
    relay = new_relay(host, lasting={"d": Ongoing("disorder", level=4)})
    held = relay.play(act(THERAPY, "ada", hold=True))
    play(relay, THERAPY)

    assert not relay.play(on(held, "confirm"))["waiting"]


def test_a_backup_whose_row_was_restored_still_ends_what_came_after_it(host):
    relay = new_relay(host)
    saved, _ = play(relay, {"type": "ep.back_up"}, damage(6, "stress"))
    relay.play(on(relay.play(on(saved, "undo", part="actor0")), "restore", part="actor0"))
    (madness,) = live(relay, "derangement")

    play(relay, resleeve("spare", backup=f"{saved['id']}-backup", amount="0"))

    assert madness not in live(relay, "derangement")


@pytest.mark.parametrize("released", [False, True])
def test_a_backup_keeps_what_came_before_it_and_ends_the_rest(host, released):
    relay = new_relay(host)
    play(relay, damage(6, "stress"))
    old = live(relay, "derangement")
    saved, _ = play(relay, {"type": "ep.back_up"}, damage(6, "stress"))
    key = f"{saved['id']}-backup"
    if released:
        del relay.actors["ada"]["lasting"][key]["holds"]
    assert 0 < len(old) < len(live(relay, "derangement"))

    play(relay, resleeve("spare", backup=key, amount="0"))

    assert live(relay, "derangement") == old


def test_a_long_history_of_slips_and_upgrades_condenses_to_one_step_for_each_field():
    down, up = {"a": "b", "b": "c", "c": "c"}, {"a": "a", "b": "a", "c": "b"}
    steps = [
        Swap("status", down),
        Count("wins", 1, 0, 99),
        Swap("status", down),
        Swap("status", up),
    ]

    condensed = condense(steps * 20)

    assert len(condensed) == 2
    for status in "abc":
        assert replay({"status": status}, condensed) == {"status": "b", "wins": 20}
