"""`epbridge roll`, and how any command treats odd input and a closed pipe."""

import os
import subprocess
import sys
from fractions import Fraction

import pytest

from support.bridge.command import epbridge


def roll(line):
    return epbridge("roll", *line.split())


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("35 --dice 23", {"tn": 35, "roll": 23, "success": True, "critical": False, "mos": 12}),
        ("35 --dice 23 --profile core-3", {"mos": 23, "mof": None}),
        ("35 --mod -10 --mod +5 --mod −20 --dice 44", {"tn": 10, "mof": 34, "mos": None}),
        ("35 --helpers 5", {"tn": 85}),
        ("35 --helpers 5 --profile core-2", {"tn": 65}),
        ("50 --moxie flip --dice 72", {"roll": 27, "success": True}),
        ("50 --moxie upgrade --dice 12", {"critical": True}),
        ("50 --moxie ignore-critical --dice 99", {"critical": False, "success": False}),
        ("50 --moxie ignore_modifiers --mod -30 --mod 10 --profile core-3", {"tn": 60}),
        ("0 --mod -99 --dice 00", {"tn": -60, "success": True, "critical": True}),
        ("0 --dice 100", {"roll": 0}),
        ("35 --odds", {"tn": 35, "success": "9/25"}),
        ("200 --odds", {"success": "99/100"}),
        ("9 --odds --moxie flip", {"success": "19/100"}),
        ("60 --vs 60 --dice 54,44", {"winner": "a"}),
        ("60 --vs 60 --dice 54,44 --profile core-2", {"winner": "b"}),
        ("60 --vs 60 --dice 42,42", {"winner": None}),
    ],
)
def test_the_json_has_the_keys_of_the_examples(line, expected):
    result = roll(f"{line} --json").json

    assert {key: result.get(key) for key in expected} == expected


def test_modifiers_belong_to_the_roller_and_missing_dice_are_rolled():
    results = [roll("35 --mod 10 --vs 60 --dice 23 --json").json for _ in range(12)]

    assert {(r["a"]["tn"], r["a"]["roll"], r["b"]["tn"]) for r in results} == {(45, 23, 60)}
    assert len({r["b"]["roll"] for r in results}) > 1


def test_opposed_odds_are_exact():
    odds = {end: Fraction(p) for end, p in roll("49 --vs 49 --odds --json").json["winner"].items()}

    # Both fail one time in four, and succeed on the same number 50 times in 10,000.
    assert odds["deadlock"] == Fraction(1, 4) + Fraction(50, 10_000)
    assert odds["a"] == odds["b"] == (1 - odds["deadlock"]) / 2


def test_the_text_shows_the_working():
    assert roll("50 --mod -10 --vs 20 --dice 5,88").out.splitlines() == [
        "Target number 40 (50, Modifier -10)",
        "  Rolled 05: Success, margin 35 (Excellent Success)",
        "Opponent’s target number 20 (20)",
        "  Rolled 88: Critical failure, margin 68 (Severe Failure)",
        "The roller wins.",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "",
        "--help",
        *(f"{command} --help" for command in ("roll", "serve", "demo", "install")),
        "roll 50 --mod -90 --helpers 9 --moxie ignore_modifiers --vs 9 --odds",
        *(f"roll 50 --vs 50 --dice {dice}" for dice in ("1,2", "2,1", "1,1")),
    ],
)
def test_every_form_prints_in_both_languages(monkeypatch, line):
    english = epbridge(*line.split())
    monkeypatch.setenv("EPBRIDGE_LANG", "fr")
    french = epbridge(*line.split())

    assert (english.status, english.err, french.status, french.err) == (0, "", 0, "")
    assert english.out != french.out


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("", "required"),
        ("lots", "“lots” is not a whole number"),
        ("3.5", "not a whole number"),
        pytest.param("9" * 5000, "not a whole number", id="huge"),
        ("35 --mod", "expected one argument"),
        ("35 --helpers -1", "from 0 to 99"),
        ("35 --dice 101", "from 0 to 100"),
        ("35 --dice 1,2", "too many results"),
        ("35 --dice 1 --odds", "leave out --dice"),
        ("35 --moxie pray", "flip"),
        ("35 --profile core-9", "quickstart"),
        ("35 --luck", "--luck"),
    ],
)
def test_odd_input_gets_one_sentence(line, why):
    assert why in roll(line).complaint


def test_a_closed_pipe_gets_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "ep_bridge", "roll", "35"]

    ran = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)

    assert (ran.returncode, ran.stderr) == (1, b"")
