"""Condensed steps give what the whole history does, and spare an undo the reading of it."""

import random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ep_bridge.undo import step_tree
from ep_bridge.undo.replay import Count, Put, Refill, Replace, Resize, condense, hand_edit, replay
from support.bridge.relay import Relay, act, bar, damage, on
from support.rules.characters import character

SMALL = st.integers(0, 9)
POOLS = st.fixed_dictionaries({"value": SMALL, "max": SMALL})
COUNTS = st.builds(
    lambda field, by, ends: Count(field, by, min(ends), max(ends)),
    st.sampled_from(["value", "max", "age"]),
    st.integers(-9, 9),
    st.tuples(SMALL, SMALL),
)
ONE_MORE = Count("n", 1, 0, 999)
ROWS = ("node FROM nodes", "FROM blocks", "INTO nodes", "INTO blocks")
BOUNDS = {"value": (0, 10), "max": (0, 10)}
CAPS = POOLS.map(lambda typed: list(hand_edit({}, typed, BOUNDS))[-1])
STEPS = st.one_of(
    COUNTS,
    COUNTS,
    st.builds(Put, st.just("age"), SMALL),
    st.builds(Replace, st.none() | POOLS),
    st.just(Refill()),
    st.builds(Resize, st.integers(-2, 2), SMALL),
    CAPS,
    CAPS,
)


@given(st.none() | POOLS, st.lists(STEPS, max_size=12))
def test_condensed_steps_come_to_the_same_from_any_state(state, steps):
    assert replay(state, condense(steps)) == replay(state, steps)


@pytest.mark.parametrize("seed", range(20))
def test_a_pool_that_is_spent_and_typed_over_condenses_to_one_short_step(seed):
    rng, pool, steps = random.Random(seed), {"value": 6, "max": 6}, []
    for _ in range(rng.choice([2, 5, 300])):
        spend, typed = Count("value", -rng.randint(0, 2), 0, 10), rng.randint(0, 8)
        steps += [spend, *hand_edit(replay(pool, [spend]), pool | {"value": typed}, BOUNDS)]
        pool = pool | {"value": typed}
    halves = condense(steps[:7]) + condense(steps[7:])

    (step,) = condense(halves)

    assert len(msgspec.json.encode(step)) < 200
    for start in ({"value": value, "max": most} for value in range(11) for most in range(11)):
        assert replay(start, [step]) == replay(start, steps)


@pytest.mark.parametrize("size", [2, 3, 16])
def test_a_tree_gives_the_steps_of_its_nodes_however_they_are_revised(monkeypatch, size):
    monkeypatch.setattr(step_tree, "BLOCK_SIZE", size)
    rng, stored, root, nodes = random.Random(size), {}, 0, []

    def steps():
        """Random steps. Few are resets, since a reset hides a mistake in the steps before it."""
        return (Count("n", rng.randint(-9, 9), 0, 0 if rng.random() < 0.01 else 500),)

    def comes_to(each):
        return replay({"n": 250}, each)

    while len(nodes) < 300:
        tree = step_tree.StepTree(len(nodes) + size, root, root + 1, stored.get)
        nodes += [steps() for _ in range(size)]
        tree.append(tuple(nodes[-size:]))
        for number in rng.sample(range(1, len(nodes) + 1), 2):
            nodes[number - 1] = steps()
            tree.put(number, nodes[number - 1])
        stored[root := tree.root_at] = tree.revised
        tree = step_tree.StepTree(len(nodes) + 1, root, root + 1, stored.get)

        assert comes_to(tree.steps()) == comes_to(sum(nodes, ()))
        for number in range(1, len(nodes) + 1, 7):
            assert comes_to(tree.steps_before(number)) == comes_to(sum(nodes[: number - 1], ()))


@pytest.mark.parametrize(("last_step", "changed"), [(Count("n", 0, 0, 0), False), (ONE_MORE, True)])
def test_a_change_that_a_later_reset_masks_leaves_the_tree_unchanged(last_step, changed):
    built = step_tree.StepTree(16, 0, 1, None)
    for _ in range(20):
        built.append(((ONE_MORE,),) * 15 + ((last_step,),))
    tree = step_tree.StepTree(321, built.root_at, 2, lambda _: built.revised)

    tree.put(1, ())

    assert tree.changed is changed


@pytest.mark.parametrize(("hits", "levels"), [(20, 2), (150, 3)])
def test_an_undo_writes_three_rows_and_reads_at_most_one_more_for_each_level(host, hits, levels):
    relay = Relay(host.line(), guard=character())
    oldest = relay.play(act(damage(4), "guard"))
    for _ in range(hits):
        relay.play(act(damage(3), "guard"))
        relay.play(act(bar(3), "guard"))
    latest = relay.play(act(damage(2), "guard"))
    journal = host.bridge.journal.connection

    def undo(card):
        """Undoes a card, and counts the rows of damage history that it reads and writes."""
        run = []
        journal.set_trace_callback(run.append)
        relay.play(on(card, "undo"))
        journal.set_trace_callback(None)
        own = {statement for statement in run if ".damage'" in statement}
        return {kind: sum(kind in statement for statement in own) for kind in ROWS}

    assert undo(latest) == dict(zip(ROWS, (1, 1, 2, 0), strict=True))
    assert relay.hurt("guard") == (4, 0)
    assert undo(oldest) == dict(zip(ROWS, (2, levels, 2, 1), strict=True))
    assert relay.hurt("guard") == (0, 0)


def test_a_copied_world_does_not_read_the_changes_of_its_original(host):
    def steps_of_a_hit(relay):
        steps = []
        host.bridge.journal.connection.set_progress_handler(lambda: steps.append(1), 1)
        relay.play(act(damage(1), "guard"))
        host.bridge.journal.connection.set_progress_handler(None, 1)
        return len(steps)

    original = Relay(host.line(), guard=character())
    early, late = Relay(host.line("early")), Relay(host.line("late"))
    for _ in range(20):
        original.play(act(damage(1), "guard"))
    early.restore(original.backup())
    late.restore(original.backup())
    original.play(act(bar(20), "guard"))
    before = steps_of_a_hit(early)
    for _ in range(300):
        original.play(act(damage(1), "guard"))

    assert steps_of_a_hit(late) < 2 * before
    assert late.hurt("guard") == early.hurt("guard") == (21, 0)
