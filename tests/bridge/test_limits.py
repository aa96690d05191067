"""Past a limit the refusal is quick, from a bridge that the system caps in memory and time."""

import json
import resource
import socket
import stat
from argparse import Namespace
from contextlib import ExitStack, contextmanager, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ep_bridge.budget import Budget
from ep_bridge.commands import code as code_command
from ep_bridge.conversation import TurnedAway
from ep_protocol.limits import LARGEST_MESSAGE, MOST_CONNECTIONS, MOST_STRANGERS, Close
from ep_rules.phrases import Refusal
from support.arms import fighter
from support.bridge import PATIENCE_SECONDS, BridgeProcess
from support.characters import character
from support.relay import GM, PLAYER, Relay, act, attack, damage, hello, on, skill_test

MEGABYTES, CPU_SECONDS = 400, 25
PISTOL = "medium-pistol"


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    with BridgeProcess(tmp_path_factory.mktemp("limits") / "data") as running:
        resource.prlimit(running.pid, resource.RLIMIT_DATA, (MEGABYTES << 20,) * 2)
        resource.prlimit(running.pid, resource.RLIMIT_CPU, (CPU_SECONDS,) * 2)
        yield running


@contextmanager
def seated(bridge, code=None, **sheets):
    with connect(bridge.address, proxy=None, compression=None, max_size=None) as client:
        client.send(hello(code=code or bridge.code, world=str(client.id)))
        client.recv(PATIENCE_SECONDS)

        def exchange(frame):
            client.send(frame)
            while (reply := client.recv(PATIENCE_SECONDS)).startswith('{"type":"beat"'):
                pass
            return reply

        yield Relay(exchange, **sheets)


def test_each_request_past_a_limit_is_refused_and_the_next_is_played(bridge):
    many = [f"t{n}" for n in range(201)]
    room = LARGEST_MESSAGE - 100
    with seated(bridge, guard=character()) as relay:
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
    with seated(bridge, hero=fighter(PISTOL), guard=character()) as relay:
        relay.actors["hero"]["items"][PISTOL]["dv"] = "40d100+40d99"
        shot = act(attack(PISTOL), "hero", targets=["guard"])
        snapshots = {uuid: relay.snapshot(uuid) for uuid in relay.actors}

        preview = relay.ask("preview", sender=GM, act=shot, snapshots=snapshots)
        assert preview["code"] == relay.refusal(shot) == "total_too_large"


def test_the_largest_action_allowed_is_played_and_undone(bridge):
    crowd = {f"t{n}": character() for n in range(200)}
    with seated(bridge, **crowd) as relay:
        card = relay.play(act(damage(5), *crowd))
        assert relay.hurt("t199") == (5, 0)
        relay.play(on(card, "undo"))
        assert relay.hurt("t199") == (0, 0)


def test_strangers_cannot_crowd_out_a_relay_or_flood_the_log(bridge):
    with seated(bridge, guard=character()) as sitting, ExitStack() as strangers:
        silent = [
            strangers.enter_context(socket.create_connection(("127.0.0.1", bridge.port)))
            for _ in range(3 * MOST_STRANGERS)
        ]
        with seated(bridge, guard=character()) as arriving:
            for relay in (sitting, arriving):
                relay.play(act(damage(1), "guard"))
        with suppress(ConnectionResetError):
            assert silent[0].recv(1, socket.MSG_DONTWAIT) == b""

    near_misses = [bridge.code[:n] for n in range(1, 24)] + [bridge.code + "0"]
    for guess in near_misses:
        with pytest.raises(ConnectionClosed) as closed, seated(bridge, guess):
            pass
        assert closed.value.rcvd.code == Close.UNPAIRED
    assert 1 <= bridge.stderr().count("turned away") < len(near_misses) / 2
    assert bridge.code[:9] not in bridge.stderr() + (bridge.data_dir / "bridge.log").read_text()


def test_a_stranger_who_only_pings_is_cut_off(bridge):
    with connect(bridge.address, proxy=None) as stranger, pytest.raises(ConnectionClosed) as closed:
        for number in range(400):
            stranger.ping(f"{number:0120}")
        stranger.recv(PATIENCE_SECONDS)

    assert closed.value.rcvd is None


def test_paired_connections_are_counted(host):
    seats = [host.converse(world=f"w{n}") for n in range(MOST_CONNECTIONS)]
    with pytest.raises(TurnedAway) as raised:
        host.converse()
    seats[0].end()

    assert raised.value.code == Close.CROWDED
    assert host.converse().beat().lease


def test_a_replaced_code_admits_nobody_and_the_bridge_keeps_its_id(tmp_path, capsys):
    def command(*, new):
        code_command.run(Namespace(data_dir=tmp_path / "data", new=new, json=True))
        return json.loads(capsys.readouterr().out)["code"]

    file = tmp_path / "data" / "pairing.json"
    with BridgeProcess(tmp_path / "data") as bridge:
        old, before = command(new=False), json.loads(file.read_bytes())
        assert old == bridge.code
        with pytest.raises(Refusal, match="stop_bridge_first"):
            command(new=True)
        bridge.stop()

        assert command(new=True) == bridge.start().code != old
        with pytest.raises(ConnectionClosed), seated(bridge, old):
            pass
    assert json.loads(file.read_bytes())["bridge"] == before["bridge"]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_player_cannot_use_up_anothers_offer(host):
    relay = Relay(host.line(), owned=["rogue"], rogue=fighter(PISTOL), hero=fighter(PISTOL))
    theirs = relay.play(act(attack(PISTOL, habit={"mode": "SA"}), "hero", targets=["rogue"]))
    own = relay.play(act(attack(PISTOL, habit={"mode": "SA"}), "rogue"), PLAYER)

    assert (
        relay.refusal(act(attack(PISTOL), "rogue", follows=theirs["id"]), PLAYER) == "not_offered"
    )
    relay.play(act(attack(PISTOL), "rogue", follows=own["id"]), PLAYER)


def test_a_cost_is_checked_again_when_its_payer_was_edited(host):
    relay = Relay(host.line(), hero=fighter(PISTOL))
    outcome = relay.submit(act(attack(PISTOL), "hero"))["outcome"]
    full = relay.actors["hero"]["items"][PISTOL]["capacity"]
    relay.actors["hero"]["gear"][PISTOL] = {"spent": full}

    again = relay.ask("replan", outcome=outcome["id"], snapshots={"hero": relay.snapshot("hero")})

    assert again["code"] == "cannot_pay"
    card = relay.finish(outcome, refused=["hero"])
    relay.actors["hero"]["gear"][PISTOL] = {"spent": 0}
    relay.play(on(card, "confirm"))
    assert relay.actors["hero"]["gear"][PISTOL]["spent"] == 1
