"""Condensed steps give what the whole history does, and spare an undo the reading of it."""

from hypothesis import given
from hypothesis import strategies as st

from ep_bridge import timeline
from ep_bridge.undo.replay import Cap, Count, Put, Refill, Replace, Resize, condense, replay
from support.characters import character
from support.relay import Relay, act, bar, damage, on

SMALL = st.integers(0, 9)
POOLS = st.fixed_dictionaries({"value": SMALL, "max": SMALL})
COUNTS = st.builds(
    lambda field, by, ends: Count(field, by, min(ends), max(ends)),
    st.sampled_from(["value", "max", "age"]),
    st.integers(-9, 9),
    st.tuples(SMALL, SMALL),
)
STEPS = st.one_of(
    COUNTS,
    COUNTS,
    st.builds(Put, st.just("age"), SMALL),
    st.builds(Replace, st.none() | POOLS),
    st.just(Refill()),
    st.builds(Resize, st.integers(-2, 2), SMALL),
    st.builds(Cap, SMALL),
)


@given(st.none() | POOLS, st.lists(STEPS, max_size=12))
def test_condensed_steps_come_to_the_same_from_any_state(state, steps):
    assert replay(state, condense(steps)) == replay(state, steps)


def test_undoing_the_oldest_card_reads_few_of_the_changes_since(host, monkeypatch):
    relay = Relay(host.line(), guard=character())
    oldest = relay.play(act(damage(4), "guard"))
    for _ in range(255):
        relay.play(act(damage(3), "guard"))
        relay.play(act(bar(3), "guard"))
    read, node = [], timeline.Timeline._node

    def counted(self, value, number):
        read.append(value.path[-1])
        return node(self, value, number)

    monkeypatch.setattr(timeline.Timeline, "_node", counted)
    relay.play(on(oldest, "undo"))

    assert relay.hurt("guard") == (0, 0)
    assert 0 < read.count("damage") < 60


def test_a_copied_world_does_not_read_the_changes_of_its_original(host):
    def steps_of_a_blow(relay):
        steps = []
        host.bridge.journal.connection.set_progress_handler(lambda: steps.append(1), 1)
        relay.play(act(damage(1), "guard"))
        host.bridge.journal.connection.set_progress_handler(None, 1)
        return len(steps)

    original, copy = Relay(host.line(), guard=character()), Relay(host.line("copy"))
    original.play(act(damage(1), "guard"))
    copy.restore(original.backup())
    original.play(act(damage(1), "guard"))
    copy.play(act(damage(1), "guard"))
    before = steps_of_a_blow(copy)
    for _ in range(100):
        original.play(act(damage(1), "guard"))

    assert steps_of_a_blow(copy) < 2 * before
