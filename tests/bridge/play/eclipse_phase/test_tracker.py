"""Turns, phases and initiative (EP-TURN, EP-INIT), asked of the bridge as the relay asks."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ep_rules.eclipse_phase.model.character import Moxie
from ep_rules.eclipse_phase.model.conditions import Condition
from support.bridge.fight import Fight
from support.bridge.relay import Host, Relay, act, damage, on
from support.rules.characters import character


def fighter(initiative, speed=1, **fields):
    return character(overrides={"initiative": initiative, "speed": speed}, **fields)


@pytest.fixture
def begin(host):
    """Every initiative die rolls 5, or 01 on a d100, unless `host.faces` says otherwise."""

    def begin(table=None, **sheets):
        return Fight(Relay(host.line(), **sheets), **(table or {}))

    return begin


def test_ep_turn_1_each_phase_is_for_those_fast_enough(begin):
    fight = begin(ann=fighter(8), boss=fighter(6, speed=3), cy=fighter(4, speed=2))

    assert fight.next(7) == [
        *("1.1 ann", "1.1 boss", "1.1 cy"),
        *("1.2 boss", "1.2 cy"),
        "1.3 boss",
        "2.1 ann",
    ]


def test_ep_init_1_initiative_is_rolled_every_turn_or_once(begin, host):
    each = begin(ann=fighter(8), bo=fighter(6))
    each.next(2)
    host.faces = {"actor0.initiative": 1, "actor1.initiative": 10}

    assert (each.step("next"), each.scores) == ("2.1 bo", {"bo": 16, "ann": 9})

    once = Fight(Relay(host.line("other"), ann=fighter(8, wounds=3)), initiative="once")
    assert (once.next(3), once.scores, len(once.cards)) == (
        ["1.1 ann", "2.1 ann", "3.1 ann"],
        {"ann": 9},
        1,
    )


@pytest.mark.parametrize(("profile", "step"), [("quickstart", 10), ("core-2", 10), ("core-3", 1)])
def test_ep_init_2_a_wound_reorders_those_yet_to_act_and_no_action_is_lost(begin, profile, step):
    sheets = {"ann": fighter(9 * step), "boss": fighter(8 * step, 2), "cy": fighter(7 * step)}
    fight = begin({"profile": profile}, **sheets)
    fight.step("next")
    before = fight.scores["boss"]

    fight.play(damage(12), "boss")

    assert fight.scores["boss"] == before - 2 * step
    assert fight.next(3) == ["1.1 cy", "1.1 boss", "1.2 boss"]


def test_a_wound_after_acting_gives_no_second_action(begin):
    fight = begin(ann=fighter(9), bo=fighter(8), cy=fighter(7, wounds=0))
    fight.next(2)

    fight.play(damage(24), "ann")

    assert fight.next(2) == ["1.1 cy", "2.1 bo"]


def test_ep_init_1_equal_scores_act_at_once_so_the_second_acts_even_if_dropped(begin):
    fight = begin(ann=fighter(8), bo=fighter(8), cy=fighter(7))
    fight.step("next")
    assert [tag["key"] for tag in fight.rows["bo"]["tags"]] == ["tracker.simultaneous"]

    fight.play(damage(30), "bo", "cy")

    assert fight.next(3) == ["1.1 bo", "2.1 ann", "3.1 ann"]


def test_ep_init_3_criticals_act_first_then_moxie_then_the_highest_scores(begin, host):
    host.faces = {f"actor{n}.initiative": roll for n, roll in enumerate((99, 11, 2, 100))}
    sheets = {name: fighter(40, speed=2, moxie=Moxie(1, 1)) for name in ("ann", "bo", "cy", "di")}
    fight = begin({"profile": "core-2"}, **sheets)
    fight.step()

    fight.play({"type": "ep.go_first", **fight.rows["cy"]["moxie"]}, "cy")

    assert [now[4:] for now in fight.next(8)] == ["bo", "di", "cy", "ann", "bo", "di", "ann", "cy"]
    assert (fight.relay.moxie("cy"), fight.rows["cy"]["moxie"]) == (0, None)


def test_ep_mox_6_moxie_goes_before_a_first_action_not_yet_over_and_undo_gives_it_back(begin):
    fight = begin(ann=fighter(9), bo=fighter(8), cy=fighter(1, moxie=Moxie(2, 2)))
    fight.step("next")
    go_first = {"type": "ep.go_first", **fight.rows["cy"]["moxie"]}

    card = fight.play(go_first, "cy")

    assert fight.now == "1.1 cy"
    assert fight.relay.refusal(act(go_first, "cy")) == "already_first"
    fight.relay.play(on(card, "undo"))
    assert fight.relay.moxie("cy") == 2


def test_ep_turn_3_a_delayed_action_interrupts_and_the_other_goes_on(begin):
    fight = begin(ann=fighter(9), bo=fighter(8), cy=fighter(7))
    fight.step("next")

    assert fight.step("delay") == "1.1 bo"
    assert fight.step("interrupt", "ann") == "1.1 ann"
    assert fight.next(3) == ["1.1 bo", "1.1 cy", "2.1 ann"]


def test_ep_turn_3_a_delayed_action_used_in_a_later_phase_forfeits_that_phases_action(begin):
    fight = begin(ann=fighter(9, speed=2), bo=fighter(8, speed=2))
    fight.next(2)

    assert fight.step("delay") == "1.2 ann"
    assert fight.step("interrupt", "bo") == "1.2 bo"
    assert fight.next(2) == ["1.2 ann", "2.1 ann"]


def test_ep_turn_3_a_delayed_action_lapses_when_the_next_action_comes_up(begin):
    fight = begin(ann=fighter(9), bo=fighter(8))
    fight.step("next")
    fight.step("delay")

    assert fight.next(2) == ["2.1 ann", "2.1 bo"]
    assert fight.step("interrupt", "ann") == "2.1 bo"


def test_ep_init_4_an_unnoticed_ambush_gives_a_free_phase(begin, host):
    fight = begin(ann=fighter(9), bo=fighter(8), sniper=fighter(1, totals={"infiltration": 60}))
    host.faces = {"actor0.roll": 40, "target0.roll": 70, "target1.roll": 80}

    fight.play({"type": "ep.ambush"}, "sniper", targets=["ann", "bo"])

    assert fight.relay.derived["ann"]["statuses"] == ["surprised"]
    assert fight.next(4) == ["1.0 sniper", "1.1 ann", "1.1 bo", "1.1 sniper"]
    assert (fight.scores["ann"], fight.relay.derived["ann"]["statuses"]) == (14, [])


@pytest.mark.parametrize(("profile", "penalty"), [("core-2", 30), ("core-3", 3)])
def test_ep_init_5_in_a_mixed_group_all_take_the_penalty_and_the_surprised_sit_out(
    begin, host, profile, penalty
):
    alert = fighter(50, totals={"perception": 70})
    fight = begin({"profile": profile}, ann=alert, bo=fighter(50, 2), sniper=fighter(50))
    host.faces = {"actor0.roll": 90, "target0.roll": 50, "target1.roll": 80}
    fight.play({"type": "ep.ambush"}, "sniper", targets=["ann", "bo"])

    assert fight.next(3) == ["1.1 sniper", "1.1 ann", "1.2 bo"]
    scores = fight.scores
    assert scores["ann"] == scores["bo"] == scores["sniper"] - penalty
    assert [fight.step("back"), *fight.next(2)] == ["1.1 ann", "1.2 bo", "2.1 ann"]
    assert len(set(fight.scores.values())) == 1


def test_ep_dmg_6_bleeding_ticks_once_a_turn_however_the_gm_steps(begin):
    fight = begin(ann=fighter(9), down=fighter(8, damage=31, wounds=2))
    fight.step("next")

    moves = ("next", "back", "next", "back_turn", "next_turn", "next")
    assert [fight.step(move) for move in moves] == [f"{n}.1 ann" for n in (2, 1, 2, 1, 2, 3)]
    assert fight.relay.hurt("down") == (33, 2)


def test_ep_atk_3_full_defence_lasts_until_the_next_action_even_after_stepping_back(begin):
    fight = begin(ann=fighter(9), bo=fighter(8))
    fight.next(2)
    fight.play({"type": "ep.full_defense"}, "bo")

    assert [fight.step("back"), *fight.next(2)] == ["1.1 ann", "1.1 bo", "2.1 ann"]
    assert fight.relay.derived["bo"]["statuses"] == ["full_defense"]
    fight.step("next")
    assert fight.relay.derived["bo"]["statuses"] == []


def test_a_condition_that_ends_with_the_turn_gives_no_action_in_that_turn(begin):
    shocked = {"zap": Condition("shocked", age=2)}
    fight = begin(ann=fighter(1), bo=fighter(9, conditions=shocked))

    assert fight.next(3) == ["1.1 ann", "2.1 bo", "2.1 ann"]


def test_a_typed_score_holds_for_the_turn_and_a_cleared_one_is_not_rolled_unasked(begin):
    fight = begin(ann=fighter(9), bo=fighter(8), cy=fighter(7))
    fight.step("next")
    fight.combatants["cy"]["initiative"] = 20.5
    fight.combatants["bo"]["initiative"] = None
    fight.step()

    fight.play(damage(6), "cy")

    assert fight.scores == {"ann": 14, "cy": 19.5, "bo": None}
    assert fight.next(3) == ["1.1 cy", "1.1 bo", "2.1 ann"]
    assert fight.scores == {"ann": 14, "bo": 13, "cy": 11}


def test_nobody_rolls_twice_for_one_turn(begin):
    fight = begin(ann=fighter(9))
    roll = {"type": "ep.initiative", "combat": "fight", "turn": 1}
    fight.play(roll, "ann")

    assert fight.relay.refusal(act(roll, "ann")) == "already_rolled"
    assert (fight.step("next"), fight.cards) == ("1.1 ann", [])


def test_with_everyone_down_turns_pass_only_when_asked(begin):
    fight = begin(down=fighter(8, damage=31, wounds=2))

    assert [fight.step("next"), fight.step(), fight.step("next")] == [
        "1.1 None",
        "1.1 None",
        "2.1 None",
    ]
    assert fight.relay.hurt("down") == (32, 2)


def test_another_games_combatant_takes_its_place_by_its_own_score(begin):
    fight = begin(ann=fighter(9, speed=2), bo=fighter(1))
    fight.combatants["trap"] = {"id": "trap", "initiative": 10}

    assert fight.next(4) == ["1.1 ann", "1.1 trap", "1.1 bo", "1.2 ann"]


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(1, 4)), min_size=1, max_size=5),
    st.lists(st.tuples(st.sampled_from(["wound", "undo step", "delay", "go"]), st.integers(0, 4))),
)
def test_whatever_happens_each_has_as_many_actions_as_their_speed(tmp_path_factory, stats, events):
    sheets = {
        f"n{n}": character(overrides={"initiative": i, "speed": s, "wound_threshold": 1})
        for n, (i, s) in enumerate(stats)
    }
    with Host(tmp_path_factory.mktemp("fight") / "journal") as host:
        fight, acted, events = Fight(Relay(host.line(), **sheets)), Counter(), iter(events)
        fight.step("next")
        while fight.now.startswith("1."):
            event, number = next(events, ("go", 0))
            if event == "wound":
                fight.play(damage(1), f"n{number % len(stats)}")
            elif event == "undo step":
                now = fight.now
                fight.step("next")
                assert fight.step("back") == now
            acted[fight.now[4:]] += 1
            fight.step("delay" if event == "delay" else "next")

    assert acted == {f"n{n}": speed for n, (_, speed) in enumerate(stats)}


def test_the_crashed_have_no_action_and_the_dead_no_delayed_one(begin):
    wreck = fighter(7, conditions={"smash": Condition("crashed")})
    fight = begin(ann=fighter(9), bo=fighter(8), wreck=wreck)
    fight.step("next")
    fight.step("delay")
    fight.play(damage(50), "ann")

    assert [fight.step("interrupt", "ann"), fight.step("next")] == ["1.1 bo", "2.1 bo"]


def second_turn(begin, *first_action):
    """Ann's action has just come up again, and Bo has Moxie."""
    fight = begin(ann=fighter(9), bo=fighter(8, moxie=Moxie(3, 3)))
    fight.step("next")
    for action in first_action:
        fight.play(action, "ann")
    fight.step("next" if first_action else "delay")
    return fight


def go_first(fight, name):
    return fight.play({"type": "ep.go_first", **fight.rows[name]["moxie"]}, name)


def statuses(fight):
    return [fight.relay.derived[name]["statuses"] for name in ("ann", "bo")]


def test_ep_mox_6_whoever_is_overtaken_keeps_full_defence_until_their_action(begin):
    fight = second_turn(begin, {"type": "ep.full_defense"})
    assert (fight.step("next"), fight.relay.derived["ann"]["statuses"]) == ("2.1 ann", [])

    go_first(fight, "bo")

    assert (fight.now, fight.relay.derived["ann"]["statuses"]) == ("2.1 bo", ["full_defense"])
    assert (fight.step("next"), fight.relay.derived["ann"]["statuses"]) == ("2.1 ann", [])


def test_ep_mox_6_whoever_is_overtaken_keeps_a_delayed_action(begin):
    fight = second_turn(begin)
    fight.step("next")

    go_first(fight, "bo")

    assert (fight.now, fight.step("interrupt", "ann")) == ("2.1 bo", "2.1 ann")


def test_ep_mox_6_undoing_the_point_gives_back_the_order_and_each_defence(begin):
    fight = second_turn(begin, {"type": "ep.full_defense"})
    fight.play({"type": "ep.full_defense"}, "bo")
    fight.step("next")

    for _ in range(2):
        card = go_first(fight, "bo")
        assert (fight.now, statuses(fight)) == ("2.1 bo", [["full_defense"], []])
        fight.relay.play(on(card, "undo"))
        assert (fight.step(), statuses(fight)) == ("2.1 ann", [[], ["full_defense"]])


def test_an_action_keeps_its_number_through_an_interruption_and_a_step_back(begin):
    fight = begin(ann=fighter(9), bo=fighter(8))

    def under_way(move, by=None):
        fight.step(move, by)
        return fight.progress["now"]["under_way"]

    assert [under_way("next"), under_way("delay")] == [[1], [2]]
    assert [under_way("interrupt", "ann"), under_way("next")] == [[2, 3], [2]]
    assert [under_way("next"), under_way("back"), under_way("next")] == [[5], [2], [5]]


def test_a_turn_does_not_end_twice_on_a_bridge_that_has_no_record_of_it(begin, host):
    fight = begin(ann=fighter(9), down=fighter(8, damage=31, wounds=2))
    fight.next(2)
    fight.step("back")

    host.restart(lose_journal=True)

    assert (fight.step("next"), fight.relay.hurt("down")) == ("2.1 ann", (32, 2))


def test_players_are_shown_no_tie_with_a_hidden_combatant(begin):
    fight = begin(assassin=fighter(8), ann=fighter(8), bo=fighter(8))
    fight.combatants["assassin"]["hidden"] = True

    assert fight.step("next") == "1.1 assassin"

    def tagged(kind):
        return [name for name, row in fight.rows.items() if row[kind]]

    assert (tagged("tags"), tagged("gm_tags")) == (["bo"], ["ann"])
