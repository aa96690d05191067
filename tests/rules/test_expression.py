"""Dice expressions and named dice (EP-DICE)."""

from itertools import count, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ep_rules.dice import Dice
from ep_rules.expression import parse
from ep_rules.phrases import Refusal
from support.rules.characters import loaded


def total(text, faces):
    return parse(text).roll(loaded({f"x.{n}": f for n, f in enumerate(faces)}), "x").total


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("15", [], 15),
        ("2d10+5", [1, 10], 16),  # EP-DICE-2
        (" 2 D10 − 3 ", [4, 4], 5),
        ("d10", [7], 7),
        ("1d10/2", [7], 4),
        ("(1d10÷2)+2", [1], 3),
        ("10-1d10/2", [3], 8),
        ("２d１０", [2, 3], 5),
        ("1d10+1d6-1", [9, 6], 14),
    ],
)
def test_an_expression_adds_up_as_written(text, faces, expected):
    assert total(text, faces) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" ", "expression_empty"),
        ("9999d10", "too_many_dice"),
        ("60d10+41d10", "too_many_dice"),
        ("10000", "total_too_large"),
        ("1d1", "no_such_die"),
        ("1d101", "no_such_die"),
        ("1+" * 51, "expression_too_long"),
        *((t, "expression_unreadable") for t in ("2d", "5 5", "0d10", "1d10/0", "(5", "1.5", "5+")),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(text, code):
    with pytest.raises(Refusal, match=code):
        parse(text)


@pytest.mark.parametrize("text", ["2d4+1", "1d6/2-2d3", "3-1d10/3", "7"])
def test_the_extremes_are_those_of_every_possible_roll(text):
    sides = [h.faces for h in parse(text).groups for _ in range(h.count)]
    totals = [total(text, faces) for faces in product(*(range(1, n + 1) for n in sides))]

    assert parse(text).extremes() == (min(totals), max(totals))


@given(st.text() | st.lists(st.sampled_from([*"0129d+-/() ", "d10", "+1d6"])).map("".join))
def test_any_text_is_an_expression_or_a_refusal(text):
    try:
        expression = parse(text)
    except Refusal as refusal:
        assert refusal.phrase.key.startswith("refusal.")
    else:
        low, high = expression.extremes()
        assert -9999 <= low <= total(text, []) <= high <= 9999


@given(
    st.lists(
        st.from_regex(r"[+-]([1-9]d(6|10)(/[23])?|[0-9]{1,2})", fullmatch=True),
        min_size=1,
        max_size=8,
    )
)
def test_an_expression_prints_as_text_that_means_the_same(terms):
    expression = parse("".join(terms))

    assert parse(str(expression)) == expression


@given(st.lists(st.sampled_from("abcdef")), st.randoms())
def test_a_name_is_rolled_once_whatever_the_order_or_the_revision(names, random):
    faces = count(1)
    first = Dice(lambda *_: next(faces))
    rolled = {name: first.roll(name, 100) for name in names}
    again = Dice(lambda *_: next(faces), first.rolled)
    random.shuffle(names)

    assert {name: again.roll(name, 100) for name in names} == rolled
    assert next(faces) == len(rolled) + 1
