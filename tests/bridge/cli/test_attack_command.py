"""`epbridge attack`."""

from fractions import Fraction

import pytest

from support.bridge.command import epbridge

SHOT = "65 --mod 10 --range medium --fray 55 --dv 2d10+3 --ap -2 --armor 10 --dur 40 --som 20"
HIT = "--dice attack=31 --dice defense=19"


def attack(line):
    return epbridge("attack", *SHOT.split(), *line.split())


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"{HIT} --dice damage=2,6", {"hit": True, "dv": 16, "armor": 8, "damage": 8, "rounds": 1}),
        (f"{HIT} --dice damage=2,6 --mode BF", {"dv": 27, "wounds": 2, "resist_tn": 40}),
        (f"{HIT} --dice damage=2,6,9 --mode bf --profile core-2", {"dv": 25, "rounds": 3}),
        (f"{HIT} --dice damage=2,6 --mode FA --profile core-3 --benefit hit", {"dv": 16}),
        (f"{HIT} --dice damage=2,6 --dice knockdown=51", {"knocked_down": True}),
        ("--dice attack=19 --dice defence=19", {"hit": False, "damage": 0, "wounds": 0}),
    ],
)
def test_supplied_dice_give_the_examples_keys(line, expected):
    result = attack(f"{line} --json").json

    assert {key: result[key] for key in expected} == expected
    assert result["defense"]["tn"] == 27


def test_odds_are_fractions_that_add_up():
    """Of 66 successes against 28, the defence ties or beats 406 pairs."""
    odds = attack("--odds --json").json

    assert Fraction(odds["hit"]) == Fraction(6600 - 406, 10_000)
    assert sum(map(Fraction, odds["wounds"].values())) == 1
    assert Fraction(odds["wounds"]["0"]) == 1 - Fraction(odds["wound"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--dv 9999d10", "too many dice"),
        ("--dv banana", "banana"),
        ("--dice luck=3", "luck=3"),
        ("--dice attack=1,2", "attack=1,2"),
        ("--dice attack=1 --dice attack=2", "twice"),
        (f"{HIT} --dice damage=11", "cannot roll 11"),
        (f"{HIT} --odds", "--odds"),
        ("--mode XX", "XX"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(line, cause):
    assert cause in attack(line).complaint


def test_dice_that_were_not_needed_are_pointed_out():
    assert attack(f"{HIT} --dice damage=2,6,4").err == "1 damage die was not needed.\n"


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("line", [HIT, "--dice attack=99", "--odds", "--help"])
def test_every_form_prints_in_both_languages(monkeypatch, language, line):
    monkeypatch.setenv("EPBRIDGE_LANG", language)
    ran = attack(line)

    assert (ran.status, ran.err, len(ran.out.splitlines()) > 3) == (0, "", True)
