"""Requests past a limit are refused cheaply.

The bridge runs with capped memory and processor time, so a costly refusal fails its test.
"""

import json
import resource
import socket
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from ep_bridge.play.budget import Budget
from ep_bridge.server.conversation import TurnedAway
from ep_protocol.limits import LARGEST_MESSAGE, MOST_CONNECTIONS, MOST_UNPAIRED, Close
from ep_rules.phrases import Refusal
from support.bridge.process import BridgeProcess
from support.bridge.relay import GM, Relay, act, attack, damage, on, skill_test
from support.bridge.wire import exchange, paired
from support.rules.characters import character
from support.rules.fighters import fighter

MEGABYTES, CPU_SECONDS = 400, 25
PISTOL = "medium-pistol"


@pytest.fixture
def bridge(tmp_path):
    with BridgeProcess(tmp_path / "data") as running:
        resource.prlimit(running.pid, resource.RLIMIT_DATA, (MEGABYTES << 20,) * 2)
        resource.prlimit(running.pid, resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)
        yield running


@contextmanager
def connected_relay(bridge, **sheets):
    with paired(bridge) as client:
        yield Relay(partial(exchange, client), **sheets)


def test_each_request_past_a_limit_is_refused_and_the_next_is_played(bridge):
    many = [f"t{n}" for n in range(201)]
    room = LARGEST_MESSAGE - 100
    with connected_relay(bridge, guard=character()) as relay:
        for frame in (
            "[" * room,
            '{"seq":1,"x":' + '{"a":' * (room // 5),
            '{"seq":1,"x":[' + "{}," * (room // 3) + "0]}",
            '{"type":"check_lease","seq":' + "9" * room + "}",
            json.dumps({"type": "derive", "seq": 1, "actors": [relay.snapshot("guard")] * 201}),
        ):
            assert json.loads(relay.exchange(frame))["code"] == "malformed"
        for intent, code in [
            (act(damage(1), *many), "malformed"),
            (act(skill_test("fray"), "guard", targets=many), "malformed"),
            (act(damage("101d10"), "guard"), "too_many_dice"),
            (act(damage("9" * 90 + "d10"), "guard"), "too_many_dice"),
            (act(damage("1d" + "9" * 90), "guard"), "no_such_die"),
            (act(damage("1+" * 9999), "guard"), "malformed"),
        ]:
            assert relay.refusal(intent) == code

        assert bridge.rolled() == []
        relay.play(act(damage(1), "guard"))


def test_work_that_never_ends_is_given_up():
    budget = Budget()

    with budget.enforced(), pytest.raises(Refusal, match="too_slow"), budget.of(0.01):
        while True:
            pass


def test_a_weapon_whose_odds_would_take_minutes_is_refused(bridge):
    with connected_relay(bridge, hero=fighter(PISTOL), guard=character()) as relay:
        relay.actors["hero"]["items"][PISTOL]["dv"] = "40d100+40d99"
        shot = act(attack(PISTOL), "hero", targets=["guard"])
        snapshots = {uuid: relay.snapshot(uuid) for uuid in relay.actors}

        preview = relay.ask("preview", sender=GM, act=shot, snapshots=snapshots)
        assert preview["code"] == relay.refusal(shot) == "total_too_large"


def test_the_largest_action_allowed_is_played_and_undone(bridge):
    crowd = {f"t{n}": character() for n in range(200)}
    with connected_relay(bridge, **crowd) as relay:
        card = relay.play(act(damage(5), *crowd))
        assert relay.hurt("t199") == (5, 0)
        relay.play(on(card, "undo"))
        assert relay.hurt("t199") == (0, 0)


def test_unpaired_clients_cannot_crowd_out_a_relay_or_flood_the_log(bridge):
    with connected_relay(bridge, guard=character()) as connected, ExitStack() as idle:
        silent = [
            idle.enter_context(socket.create_connection(("127.0.0.1", bridge.port)))
            for _ in range(3 * MOST_UNPAIRED)
        ]
        with connected_relay(bridge, guard=character()) as arriving:
            for relay in (connected, arriving):
                relay.play(act(damage(1), "guard"))
        with suppress(ConnectionResetError):
            assert silent[0].recv(1, socket.MSG_DONTWAIT) == b""

    near_misses = [bridge.code[:n] for n in range(1, 24)] + [bridge.code + "0"]
    for guess in near_misses:
        with pytest.raises(ConnectionClosed) as closed, paired(bridge, code=guess):
            pass
        assert closed.value.rcvd.code == Close.UNPAIRED
    assert bridge.stop() == 0
    assert 1 <= bridge.stderr().count("turned away") < len(near_misses) / 2
    assert bridge.code[:9] not in bridge.stderr() + (bridge.data_dir / "bridge.log").read_text()


def test_a_full_bridge_turns_a_tab_away_until_another_leaves(host):
    tabs = [host.converse(world=f"w{n}") for n in range(MOST_CONNECTIONS)]
    with pytest.raises(TurnedAway) as raised:
        host.converse()
    tabs[0].end()

    assert raised.value.code == Close.CROWDED
    assert host.converse().beat().lease
