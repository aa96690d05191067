"""Intrusion: section 13 of the rules. The intruder has Infosec 60, and a monitor 40."""

import pytest

from ep_rules.eclipse_phase.mesh.hack import Hack
from ep_rules.eclipse_phase.mesh.intrude import Intrude
from ep_rules.eclipse_phase.model.ongoing import Intrusion
from support.rules.characters import character
from support.rules.played import Outcome, preview, refused

HACKER = character(totals={"infosec": 60})


def inside(status="covert", **fields):
    foothold = Intrusion("Dock", status, **fields)
    return character(totals={"infosec": 60}, intrusions={"dock": foothold})


def standing(outcome):
    """The intruder's status afterwards, or None outside."""
    return next(
        (each.status for each in outcome.sheet().intrusions.values() if not each.ended), None
    )


def intrude(faces=None, **fields):
    return Outcome(Intrude("Dock", **fields), HACKER, faces=faces)


def hack(operation, intruder, mine=1, theirs=91, **options):
    faces = {"actor0.roll": mine, "system.roll": theirs}
    return Outcome(Hack("dock", operation), intruder, faces=faces, **options)


def test_a_related_skill_may_stand_in_for_infosec():
    coder = character(totals={"programming": 45}, intrusions={"bay": Intrusion("Bay", "covert")})

    for action in (Intrude("Dock", skill="programming"), Hack("bay", skill="programming")):
        assert Outcome(action, coder).tn() == 45


@pytest.mark.parametrize(
    ("fields", "tn", "minutes"),
    [
        ({}, 60, 10),
        ({"account": "security"}, 40, 10),
        ({"account": "admin", "quality": 20}, 50, 10),
        ({"account": "admin", "cyberbrain": True}, 30, 10),
        ({"brute": True}, 90, 1),
    ],
)
def test_breaking_a_firewall_is_a_task_with_modifiers_for_the_account_and_method(
    fields, tn, minutes
):
    """EP-MESH-1, 5 and 8."""
    done = intrude(**fields)

    assert (done.tn(), done.facts("actor0")[-1]) == (tn, f"Takes {minutes} min")


@pytest.mark.parametrize(
    ("profile", "roll", "status"),
    [
        ("core-3", 29, "covert"),
        ("core-3", 30, "hidden"),
        ("core-2", 30, "hidden"),
        ("quickstart", 31, "covert"),
        ("core-2", 61, None),
    ],
)
def test_the_margin_sets_the_status_in_an_unmonitored_system(profile, roll, status):
    """EP-MESH-1."""
    assert (
        standing(Outcome(Intrude("Dock"), HACKER, faces={"actor0.roll": roll}, profile=profile))
        == status
    )


@pytest.mark.parametrize(
    ("mine", "theirs", "status"),
    [
        (29, 41, "covert"),
        (30, 41, "hidden"),
        (60, 1, "spotted"),
        (61, 40, "locked"),
        (61, 41, "spotted"),
    ],
)
def test_a_monitor_makes_it_a_variable_test_repeated_while_both_fail(mine, theirs, status):
    """EP-MESH-2. In a second phase, both succeed."""
    done = intrude({"actor0.duel0": mine, "system.duel0": theirs}, monitor=40, account="admin")

    assert (standing(done), done.tn("actor0.duel0")) == (status, 60)


def test_a_targeted_monitor_rolls_its_own_skill_and_is_remembered():
    guard = character(totals={"infosec": 50}, wounds=1)
    done = Outcome(Intrude("Dock"), HACKER, targets=[guard])

    assert done.tn("target0.duel0") == 40
    assert [each.monitor for each in done.sheet().intrusions.values()] == [50]


@pytest.mark.parametrize(
    ("monitor", "mine", "status"),
    [(0, 1, "locked"), (40, 21, "locked"), (40, 20, None), (40, 19, None)],
)
def test_brute_force_is_always_locked_and_must_beat_a_monitor(monitor, mine, status):
    """EP-MESH-5."""
    faces = {"actor0.roll": 50, "actor0.duel0": mine, "system.duel0": 20}

    assert standing(intrude(faces, brute=True, monitor=monitor)) == status


def test_the_status_and_the_operation_set_the_target_number():
    """EP-MESH-3, 6 and 8."""
    ladder, operations = (
        ("hidden", "covert", "spotted", "locked"),
        ("alter", "disrupt", "shut_down"),
    )

    assert [hack("access", inside(status)).tn() for status in ladder] == [90, 60, 50, 40]
    assert [hack(operation, inside()).tn() for operation in operations] == [50, 40, 30]
    assert (hack("wipe", inside("hidden")).tn(), hack("access", inside(cyberbrain=True)).tn()) == (
        60,
        30,
    )
    assert hack("allowed", inside()).dice.rolled == ()


@pytest.mark.parametrize(
    ("operation", "before", "mine", "theirs", "after"),
    [
        ("upgrade", "covert", 30, 40, "hidden"),
        ("upgrade", "covert", 29, 91, "covert"),
        ("upgrade", "spotted", 30, 29, "covert"),
        ("upgrade", "spotted", 30, 31, "spotted"),
        ("hunt", "spotted", 20, 21, "locked"),
        ("hunt", "spotted", 20, 20, "spotted"),
        ("access", "covert", 89, 1, "covert"),
        ("access", "covert", 90, 1, "spotted"),
        ("shut_down", "hidden", 90, 1, "covert"),
        ("access", "locked", 90, 1, "locked"),
        ("shut_down", "hidden", 66, 1, "locked"),
    ],
)
def test_an_excellent_success_raises_the_status_and_a_bad_failure_lowers_it(
    operation, before, mine, theirs, after
):
    """EP-MESH-4."""
    assert standing(hack(operation, inside(before, monitor=40), mine, theirs)) == after


@pytest.mark.parametrize(
    ("operation", "before", "mine", "theirs", "after"),
    [
        ("relogin", "spotted", 50, 1, "spotted"),
        ("relogin", "spotted", 51, 1, None),
        ("lockout", "locked", 40, 39, "locked"),
        ("lockout", "locked", 41, 39, None),
        ("trace", "locked", 1, 1, "locked"),
        ("counter", "locked", 1, 1, "locked"),
        ("reboot", "locked", 1, 1, None),
        ("cut_wireless", "locked", 1, 1, None),
    ],
)
def test_only_the_gm_may_use_countermeasures(operation, before, mine, theirs, after):
    """EP-MESH-7."""
    assert standing(hack(operation, inside(before, monitor=40), mine, theirs)) == after
    assert Hack("dock", operation).needs_gm()


def test_a_passive_alert_can_reduce_the_account():
    """EP-MESH-7."""
    reduced = hack("reduce", inside("spotted", account="admin")).sheet()

    assert reduced.intrusions["dock"].account == "security"


@pytest.mark.parametrize(("operation", "wins"), [("crash_ai", 2), ("crash_infomorph", 3)])
def test_crashing_a_mind_takes_wins_in_a_row(operation, wins):
    """EP-MESH-8."""
    intruder, crashes = inside(monitor=40), []
    for theirs in (91, 40, *[91] * wins):
        done = hack(operation, intruder, 20, theirs)
        intruder = done.sheet()
        crashes.append(done.verdict() == "It crashes")

    assert crashes == [False] * (wins + 1) + [True]


def test_wiping_traces_is_opposed_only_if_monitored():
    """EP-MESH-8."""
    verdicts = [hack("wipe", inside(monitor=rating), 20, 21).verdict() for rating in (0, 40)]

    assert verdicts == ["It works", "It fails"]


def test_moxie_gets_an_intruder_in_or_keeps_the_alarm_quiet():
    """EP-MOX-3 and 5."""
    entered = Outcome(
        Intrude("Dock"), HACKER, faces={"actor0.roll": 73}, answers={"actor0.roll": "flip"}
    )
    quiet = hack("access", inside(), 77, answers={"actor0.roll": "ignore_critical"})

    assert (standing(entered), entered.sheet().moxie.value) == ("hidden", 0)
    assert (hack("access", inside(), 77).offers(), standing(quiet)) == (
        [("actor0.roll", "ignore_critical")],
        "covert",
    )


def test_the_preview_keeps_the_monitors_skill_from_players():
    """61% × 59% of phases are the intruder's alone, of the 1 − 39% × 59% that decide."""
    action = Intrude("Dock", monitor=40)
    own = preview(action, HACKER)

    assert own == ["61% chance of success", "Timeframe: 10 min", "Monitored"]
    assert preview(action, HACKER, odds="full") == [*own, "Then 47% to slip past the monitor"]
    assert preview(Hack("dock", "upgrade"), inside("spotted", monitor=40)) == [
        "51% chance of success",
        "Needs a margin of 30",
        "Opposed by the monitor",
    ]


@pytest.mark.parametrize(
    ("action", "actor", "code"),
    [
        (Intrude(" "), HACKER, "name_the_system"),
        (Intrude("dock "), inside(), "already_inside"),
        (Intrude("Dock"), character(), "cannot_default"),
        (Hack("dock"), HACKER, "not_inside"),
        (Hack("dock"), inside(ended=True), "not_inside"),
        (Hack("dock", "upgrade"), inside("hidden"), "already_hidden"),
        (Hack("dock", "upgrade"), inside("locked"), "locked"),
        (Hack("dock", "wipe"), inside("locked"), "locked"),
        (Hack("dock", "relogin"), inside(), "no_alert"),
        (Hack("dock", "lockout"), inside("spotted"), "no_active_alert"),
        (Hack("dock", "reduce"), inside("spotted"), "lowest_account"),
        (Hack("dock", "crash_ai"), inside(), "no_monitor"),
    ],
)
def test_an_impossible_operation_is_refused_before_any_die(action, actor, code):
    """EP-MESH-4, 7 and 8."""
    assert refused(action, actor) == code
