"""A short evening with every kind of fault, and proof that the checks can fail."""

import pytest

from faults.harness import evening
from faults.plan import EMIT, KINDS, WRITE, actor
from support.bridge.relay import act, damage


def wire(kind, way, only=None, after=0, **more):
    return {"kind": kind, "way": way, "only": only, "after": after, **more}


REPEATED_CLICK = wire("repeat", "from foundry", EMIT + '.*"intent"', ms=1500)
LOST_ANSWER = wire("drop", "to foundry", EMIT + '.*"answered"')
RELOAD_BEFORE_THE_CARD = wire("reload", "to foundry", WRITE + '.*"stamp"', sent=True)


@pytest.mark.long
def test_nothing_is_lost_or_doubled_under_every_kind_of_fault(browser, tmp_path):
    with evening(browser, tmp_path, seed=1) as game:
        game.burst(
            ["edit", "edit", REPEATED_CLICK, LOST_ANSWER, wire("drop", "from bridge", "resolved")],
            2,
        )
        game.save()
        game.burst(["delete", RELOAD_BEFORE_THE_CARD, wire("delay", "to bridge", ms=300)], 2)
        late_write = wire("delay", "to foundry", WRITE + '.*"stamp"', ms=1500)
        game.burst([late_write, wire("hand_over", "from bridge", "beat|done", 6), "kill"], 2)
        game.burst([wire("cut", "to foundry", WRITE + ".*ChatMessage", 1)], 1)
        game.burst(["restore"], 1)

        assert game.check() == []
        assert game.struck.keys() == set(KINDS)
        assert game.tally["outcomes"] > 30


@pytest.mark.long
def test_the_checks_fail_once_de_duplication_is_switched_off(browser, tmp_path):
    """The bridge forgets the clicks that it has answered, and the relay what it has written."""
    forget_stamps = ("module/relay/outcomes.mjs", 'MOD, "stamp") ===', 'MOD, "none") ===')
    with evening(browser, tmp_path, seed=1, forgetful=True, rewrite=forget_stamps) as game:
        # Try several times: timing decides whose answers are lost, and some clicks change nothing.
        for _ in range(4):
            game.burst([LOST_ANSWER] * 6, 1)
            broken = {problem.partition(":")[0] for problem in game.check()}
            if len(broken) >= 3:
                break

        assert broken == {"actor", "card", "dice"}


@pytest.mark.long
def test_the_twin_notices_an_undo_that_does_nothing_and_an_effect_applied_twice(browser, tmp_path):
    def wrong_for_the_gm():
        game.problems.clear()
        return {problem for problem in game.check() if "on GM's screen" in problem}

    def wrong(name, **values):
        told = "actor: {} {}.morph00000000000 on GM's screen is {}, not {}"
        return {told.format(actor(name), field, *pair) for field, pair in values.items()}

    with evening(browser, tmp_path, seed=1) as game:
        game.sabotage("undo does nothing")
        game.click("GM", act(damage(5), actor("Vesper")))
        assert game.check() == []

        game.click("GM", {"button": {"type": "undo", "fraction": 0}})
        not_undone = wrong("Vesper", damage=(5, 0), injuries=(1, 0))
        assert wrong_for_the_gm() == not_undone

        game.sabotage("effect applied twice")
        game.click("GM", act(damage(2), actor("Moth")))
        doubled = wrong("Moth", damage=(4, 2), injuries=(2, 1))
        assert wrong_for_the_gm() == not_undone | doubled
