"""Reading a d100 test from a card, under the keys of the examples."""

from ep_rules.eclipse_phase.core.checks import MODIFIER_LIMIT
from ep_rules.eclipse_phase.model.tables import Basis
from ep_rules.eclipse_phase.skill_tests.roll_test import RollTest

from ..card import Card
from ..scripted_dice import Script
from .sheets import SKILL, Side, moxie_after, moxie_before


def click_test(side, settings, dice):
    """The card of a plain skill test."""
    action = RollTest(
        Basis(SKILL),
        side.circumstances,
        simple=side.simple,
        ignore_modifiers=moxie_before(side.moxie),
    )
    answers = {"actor0.roll": moxie_after(side.moxie)}
    return Card(action, settings, dice, [side.sheet()], answers=answers)


def net_modifier(side, settings):
    """The modifier, after the clamp and any Moxie, on that side's own test."""
    return read_test(click_test(side, settings, Script({})), "actor0.roll")["modifier"]


def read_test(card, die):
    """The test of that die: nothing if there was none, and only its TN if the die is not given."""
    if (shown := card.roll_of(die)) is None:
        return {}
    part, step = shown
    result = {"tn": step.sum.value, "modifier": step.sum.value - step.terms[0].value}
    if card.dice.given(die) is None:
        return result
    if step.result is None:  # In a skill test the roll is the whole row.
        return result | _row(card, part.key)
    roll, verdict = int(step.result.slots["roll"]), step.result.slots["verdict"].key
    result |= _row(same_roll(card.settings, step.sum.value, roll), "actor0")
    result |= _margin(card, part.key)
    return result | {
        "roll": roll,
        "success": "success" in verdict,
        "critical": "critical" in verdict,
    }


def same_roll(settings, tn, roll, *, simple=False):
    """The card of a plain test with this target number and roll.

    Only a skill test's card prints everything about a roll. An attack's, for one, has no margin, so
    a GM who wants it puts the card's two numbers to a plain test.
    """
    penalty = max(-MODIFIER_LIMIT, min(0, tn))
    side = Side(tn - penalty, (penalty,), simple=simple)
    return click_test(side, settings, Script({"actor0.roll": roll}))


def read_quality(card):
    """Whether a simple success test was `strong` or `weak`."""
    return card.parts["actor0"].verdict.key.removeprefix("test.").removeprefix("critical_")


def _row(card, row):
    """The result of a test that has a row of the card to itself."""
    part = card.parts[row]
    return _margin(card, row) | {
        "roll": part.roll,
        "success": part.tone == "good",
        "critical": "critical" in part.verdict.key,
        "excellent": card.fact(row, "test.excellent") is not None,
        "severe": card.fact(row, "test.severe") is not None,
    }


def _margin(card, row):
    """The margin on the row, if it shows one. The other of `mos` and `mof` is None."""
    shown = {key: card.fact(row, f"test.{key}") for key in ("mos", "mof")}
    if not any(shown.values()):
        return {}
    return {key: slots and slots["margin"] for key, slots in shown.items()}
