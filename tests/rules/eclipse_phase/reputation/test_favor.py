"""Favours: section 14 of the rules. The asker has Networking 50 and 53 c-rep, which is level 3."""

import pytest

from ep_rules.eclipse_phase.model.character import Skill
from ep_rules.eclipse_phase.model.durations import DAY, HOUR
from ep_rules.eclipse_phase.model.ongoing import Ongoing
from ep_rules.eclipse_phase.recovery.pass_time import PassTime
from ep_rules.eclipse_phase.reputation.favor import SeekFavor
from support.rules.characters import character
from support.rules.played import Outcome, preview, refused


def asker(rep=53, used=()):
    spent = {f"used{n}": Ongoing("favor", "c", level=n, duration=DAY) for n in used}
    return character(totals={"networking_hypercorps": 50}, rep={"c": rep}, lasting=spent)


def ask(level, by=None, roll=1, **fields):
    return Outcome(SeekFavor("c", level, **fields), by or asker(), faces={"actor0.roll": roll})


def cost(outcome):
    """The level that was used up, and the rep that is left."""
    return outcome.entries("actor0").get("favor", {}).get("level"), outcome.sheet().rep["c"]


def test_the_level_rises_every_twenty_points():
    """EP-REP-1 and 2."""
    assert [ask(3, asker(rep)).tn() for rep in (0, 19, 20, 79, 80, 99)] == [30, 30, 40, 60, 70, 70]


@pytest.mark.parametrize(
    ("network", "fields"),
    [
        ("at", ("Autonomists", "Autonomistes")),
        ("c", ("Hypercorps",)),
        ("e", ("Ecologists", "Écologistes")),
        ("f", ("Media", "Médias")),
        ("g", ("Criminals", "Criminels")),
        ("i", ("Firewall",)),
        ("r", ("Scientists", "Scientifiques")),
    ],
)
def test_each_network_has_its_field_in_either_language(network, fields):
    """EP-REP-1. Any other network defaults to Savvy."""
    for field in fields:
        sheet = character(skills={"networking_x": Skill(field=field, override=70)})
        rolled = {each: Outcome(SeekFavor(each), sheet).tn() for each in ("at", *"cefgir")}

        assert rolled == dict.fromkeys(rolled, 15) | {network: 70}


@pytest.mark.parametrize(
    ("level", "time", "hours", "burn"),
    [
        (1, "1 min", 1, 0),
        (2, "30 min", 24, 1),
        (3, "1 h", 7 * 24, 5),
        (4, "1 working day", 30 * 24, 10),
        (5, "3 working days", 90 * 24, 20),
    ],
)
def test_each_level_has_its_timeframe_refresh_and_price(level, time, hours, burn):
    """EP-REP-2 and 3."""
    first = ask(level)
    nearly = Outcome(PassTime(hours * HOUR - 1), first.sheet()).sheet()

    assert f"Takes {time}" in first.facts("actor0")
    assert refused(SeekFavor("c", level), nearly) == ("favor_used" if level < 5 else "favors_used")
    assert cost(ask(level, nearly, if_used="burn")) == (None, 53 - burn)
    assert cost(ask(level, Outcome(PassTime(1), nearly).sheet())) == (level, 53)


@pytest.mark.parametrize(
    ("fields", "roll", "spent"),
    [
        ({"if_used": "higher"}, 1, (4, 53)),
        ({"if_used": "higher"}, 61, (None, 53)),
        ({"if_used": "burn"}, 61, (None, 53)),
        ({"paid": True}, 1, (None, 53)),
    ],
)
def test_only_a_favour_obtained_and_not_paid_for_costs_anything(fields, roll, spent):
    """EP-REP-3."""
    assert cost(ask(2, asker(used=(2, 3)), roll, **fields)) == spent


def test_a_level_is_used_up_in_its_own_network_alone():
    """EP-REP-3."""
    assert "favor" in Outcome(SeekFavor("g", 2), asker(used=[2])).entries("actor0")


@pytest.mark.parametrize(("roll", "level"), [(67, 3), (68, None)])
def test_rep_burned_for_a_bonus_is_gone_either_way(roll, level):
    """EP-REP-4."""
    done = ask(3, roll=roll, burn=17)

    assert (done.tn(), cost(done)) == (67, (level, 36))


def test_paying_extra_helps_and_discretion_hinders_both_sides():
    """EP-REP-2 and 5."""
    quiet = ask(3, discretion=20)

    assert (ask(3, paid=True, extra=2).tn(), quiet.tn()) == (70, 30)
    assert quiet.facts("actor0")[-1] == "Discreet: -20 to anyone who tries to learn of it"


def test_moxie_before_the_roll_follows_the_profile(profile_name):
    """EP-MOX-2."""
    action = SeekFavor("c", 1, discretion=40, ignore_modifiers=True)
    done = Outcome(action, asker(), profile=profile_name)

    assert (done.tn(), done.sheet().moxie.value) == (70 if profile_name == "core-3" else 50, 0)


def test_the_preview_says_what_the_favour_would_cost():
    assert preview(SeekFavor("c", 2, if_used="higher"), asker(used=[2])) == [
        "61% chance of success",
        "Timeframe: 30 min",
        "Uses up the level 3 favour for 7 days",
    ]


@pytest.mark.parametrize(
    ("action", "actor", "code"),
    [
        (SeekFavor("c", 4, if_used="higher"), asker(used=(4, 5)), "favors_used"),
        (SeekFavor("c", 4, if_used="burn", burn=1), asker(10, used=[4]), "too_little_rep"),
        (SeekFavor("c", burn=11), asker(10), "too_little_rep"),
        (SeekFavor("c"), character(damage=45), "cannot_act"),
    ],
)
def test_an_impossible_favour_is_refused_before_any_die(action, actor, code):
    assert refused(action, actor) == code
