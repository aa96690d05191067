"""`epbridge pool`."""

import pytest

from support.bridge.command import epbridge


@pytest.mark.parametrize("difficulty", ["average", "Moyen", "moyenne", "2"])
def test_supplied_dice_are_judged(difficulty):
    result = epbridge("pool", 6, "--difficulty", difficulty, "--dice", "1,4,5,6,2,2", "--json").json

    assert (result["successes"], result["passed"], result["quality"]) == (3, True, 1)


def test_the_odds_are_an_exact_fraction():
    assert epbridge("pool", 6, "--difficulty", "ardu", "--odds", "--json").json["passed"] == "21/32"
    assert "57/64 (89%)" in epbridge("pool", 6, "--odds").out


@pytest.mark.parametrize("name", ["Superhuman +2", "surhumain+2"])
def test_a_difficulty_past_the_top_rung_is_read_as_it_is_printed(name):
    assert epbridge("pool", 8, "--difficulty", name, "--odds", "--json").json["passed"] == "9/256"


def test_a_narrow_pass_is_told_in_words():
    assert "yes, but" in epbridge("pool", 2, "--dice", "4,5").out


def test_an_empty_pool_passes_only_a_trivial_test():
    assert epbridge("pool", 0, "--difficulty", "trivial", "--json").json["passed"] is True
    assert epbridge("pool", 0, "--difficulty", "easy", "--json").json["passed"] is False


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("3 --dice 1,2", "one face for each die"),
        ("1 --dice 7", "d6 cannot roll 7"),
        ("3 --difficulty hard", "superhuman"),
        ("101", "100"),
        ("3 --success-on 7", "No d6 can reach 7: give a lower --success-on"),
        ("3 --difficulty easy+1", "neither a difficulty"),
        ("3 --difficulty superhuman+96", "0 to 100"),
        ("1 --dice 1 --odds", "--odds"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    assert cause in epbridge("pool", *arguments.split()).complaint
