"""Only one connection to each world may write to it, and the others wait in line."""

import json

from ep_bridge.server.leases import SILENCE_SECONDS


def may_write(conversation):
    reply = conversation.receive(json.dumps({"type": "check_lease", "seq": 1}))
    return getattr(reply, "code", None) != "no_lease"


def test_the_first_connection_of_each_world_holds_its_lease(host):
    tabs = [host.converse(), host.converse(), host.converse(world="elsewhere")]

    assert [tab.beat().lease for tab in tabs] == list(map(may_write, tabs)) == [True, False, True]


def test_the_next_in_line_is_told_when_the_holder_leaves(host):
    told = []
    first, second, third, fourth = (host.converse(lambda n=n: told.append(n)) for n in range(4))

    second.end()
    assert told == []
    first.end()

    assert (told, may_write(third), may_write(fourth)) == ([2], True, False)


def test_a_silent_holder_loses_the_lease_to_a_waiting_tab(host):
    frozen, waiting = host.converse(), host.converse()

    host.now += SILENCE_SECONDS + 1

    assert waiting.beat().lease
    assert (frozen.beat().lease, may_write(frozen)) == (False, False)


def test_a_holder_that_answers_keeps_the_lease(host):
    holder, waiting = host.converse(), host.converse()

    for _ in range(3):
        host.now += SILENCE_SECONDS
        assert not waiting.beat().lease
        assert may_write(holder)


def test_a_lone_holder_keeps_the_lease_however_long_it_sleeps(host):
    holder = host.converse()

    host.now += 3600

    assert holder.beat().lease
