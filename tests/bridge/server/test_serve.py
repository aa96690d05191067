"""`epbridge serve` as a process: its socket, its folder, and the ways that it stops."""

import json
import signal
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from ep_bridge.server.websocket import _CLOSE_SECONDS, _OPEN_SECONDS
from ep_protocol.limits import HELLO_SECONDS, LARGEST_HELLO, LARGEST_MESSAGE, VERSION
from support.bridge.process import PATIENCE_SECONDS, BridgeProcess
from support.bridge.relay import Relay, act, damage, hello, on
from support.bridge.wire import dial, exchange, paired, receive
from support.rules.characters import character

CHECK = '{"type": "check_lease", "seq": 7}'
UNPAIRED = (4001, "The first message must carry the pairing code.")


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    with BridgeProcess(tmp_path_factory.mktemp("serve") / "data") as running:
        yield running


def hung_up(client):
    """The close code and reason, which must be the next thing received."""
    with pytest.raises(ConnectionClosed) as closed:
        client.recv(PATIENCE_SECONDS)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def complaint(*options):
    command = [sys.executable, "-m", "ep_bridge", "serve", "--port", "0", *map(str, options)]
    ran = subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False
    )
    assert (ran.returncode, ran.stdout) == (1, "")
    (line,) = ran.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    "first",
    [hello(), hello(code="", protocol=99), hello(code="é"), CHECK, "", b"\xff", "[" * 4000],
    ids=["wrong code", "wrong version too", "accent", "request", "empty", "binary", "nested"],
)
def test_every_stranger_gets_the_same_answer(bridge, first):
    with dial(bridge) as client:
        client.send(first)

        assert hung_up(client) == UNPAIRED


def test_a_silent_stranger_is_soon_closed_having_learnt_nothing(bridge):
    with dial(bridge) as client:
        assert "Server" not in client.response.headers
        assert hung_up(client) == UNPAIRED
    # The manual's promise, checked on the limits so that no clock is read.
    assert _OPEN_SECONDS + HELLO_SECONDS + _CLOSE_SECONDS < 10


@pytest.mark.parametrize(
    ("fields", "code"),
    [({"protocol": 0}, 4002), ({"protocol": VERSION + 1, "new": 1}, 4003), ({"bridge": "x"}, 4004)],
)
def test_with_the_right_code_each_mismatch_has_its_close_code(bridge, fields, code):
    with dial(bridge) as client:
        client.send(hello(code=bridge.code, **fields))

        assert hung_up(client)[0] == code


def test_a_stranger_cannot_send_a_large_message(bridge):
    with dial(bridge) as client:
        client.send(" " * (LARGEST_HELLO + 1))

        assert hung_up(client)[0] == 1009


def test_a_malformed_request_is_refused_and_the_connection_goes_on(bridge):
    with paired(bridge, "malformed") as client:
        for frame in ("{", b"\xff", '{"x":' + "[" * 100_000, hello()):
            assert json.loads(exchange(client, frame))["code"] == "malformed"

        assert json.loads(exchange(client, CHECK)) == {"type": "done", "seq": 7}


def test_a_message_may_be_as_large_as_the_limit_and_no_larger(bridge):
    with paired(bridge, "large") as client:
        assert json.loads(exchange(client, CHECK.rjust(LARGEST_MESSAGE)))["type"] == "done"
        with pytest.raises(ConnectionClosed):
            exchange(client, CHECK.rjust(LARGEST_MESSAGE + 1))

    with paired(bridge, "after") as client:
        assert receive(client)["lease"]


def test_the_lease_passes_when_its_connection_closes(bridge):
    with paired(bridge, "two tabs") as first, paired(bridge, "two tabs") as second:
        assert (receive(first)["lease"], receive(second)["lease"]) == (True, False)
        first.close()

        assert any(receive(second)["lease"] for _ in range(2))


@pytest.mark.parametrize(
    ("name", "status"),
    [("localhost", 101), ("[::1]", 101), ("page.test", 403), ("127.0.0.1.test", 403)],
)
def test_only_a_loopback_host_header_is_served(bridge, name, status):
    # The socket is our own bridge's: the name goes into the header and is never looked up.
    with socket.create_connection(("127.0.0.1", bridge.port)) as own:
        try:
            with connect(f"ws://{name}:{bridge.port}", sock=own) as client:
                response = client.response
        except InvalidStatus as refusal:
            response = refusal.response

    assert response.status_code == status


def test_only_its_owner_can_read_the_pairing_code(bridge):
    assert stat.S_IMODE(bridge.data_dir.stat().st_mode) == 0o700
    assert stat.S_IMODE((bridge.data_dir / "pairing.json").stat().st_mode) == 0o600


def test_ctrl_c_says_goodbye_and_leaves_a_json_log_without_the_code(tmp_path):
    with BridgeProcess(tmp_path / "data") as bridge, paired(bridge, "\x1b[2J") as client:
        exchange(client, hello(code=bridge.code))

        assert bridge.stop() == 0
        assert {message["type"] for message in map(json.loads, client)} <= {"beat"}
        assert client.close_code == 1001

    log = (bridge.data_dir / "bridge.log").read_text("utf-8")
    events = [json.loads(line)["event"] for line in log.splitlines()]
    assert events == ["connected", "refused", "disconnected", "stopped"]
    assert bridge.code not in log + bridge.stderr()
    assert "connected" in bridge.stderr() and "\x1b" not in bridge.stderr()


def test_each_thing_done_to_a_card_gets_a_line_in_the_terminal(tmp_path):
    relay = Relay(lambda frame: exchange(client, frame), guard=character())
    with BridgeProcess(tmp_path / "data") as bridge, paired(bridge, "titan") as client:
        held = relay.play(act(damage(5), "guard", hold=True))
        applied = relay.play(on(held, "confirm"))
        amended = relay.play(on(applied, "amend", action=damage(6)))
        relay.play(on(amended, "undo"))

    said = [line.partition("  ")[2] for line in bridge.stderr().splitlines()]
    _connected, first, *others, _disconnected, _stopped = said
    assert first.startswith("titan: ") and "damage" in first.lower()
    assert [line.rpartition(" ")[2] for line in others] == ["(applied)", "(amended)", "(undone)"]


def test_holding_ctrl_c_down_is_still_a_clean_stop(tmp_path):
    command = [sys.executable, "-m", "ep_bridge", "serve", "--port", "0", "--data-dir", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        for _ in range(PATIENCE_SECONDS * 500):
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.002)
                break
        process.kill()

        assert b"Traceback" not in process.stderr.read()
        assert process.wait() == 0


def test_a_bridge_killed_before_the_acknowledgement_offers_the_same_outcome(tmp_path):
    blow = act(damage("1d10"), "guard")
    relay = Relay(lambda frame: exchange(client, frame), guard=character())
    with BridgeProcess(tmp_path / "data") as bridge:
        bridge.script({"damage.0": [3, 4]})
        code = bridge.code
        with paired(bridge, "w") as client:
            outcome = relay.submit(blow, id="click")["outcome"]
            bridge.kill()

        with paired(bridge.start(), "w") as client:
            assert relay.ask("resume", head=None)["outcome"] == outcome
            relay.finish(outcome)
            assert relay.submit(blow, id="click")["finished"]

        assert (relay.hurt("guard"), bridge.rolled()) == ((3, 0), [("damage.0", 3)])
        assert bridge.code == code


class TestRefusingToStart:
    def test_a_taken_port_is_named(self, bridge, tmp_path):
        line = complaint("--data-dir", tmp_path, "--port", bridge.port)

        assert line.startswith(f"Port {bridge.port} is already in use")

    def test_a_folder_serves_one_bridge(self, bridge):
        assert "Another bridge is already using" in complaint("--data-dir", bridge.data_dir)

    def test_a_host_that_cannot_be_a_name_is_refused(self, tmp_path):
        assert "Cannot listen" in complaint("--data-dir", tmp_path, "--host", "é" * 70)

    def test_a_file_is_not_a_folder(self, tmp_path):
        (tmp_path / "file").touch()

        assert "Cannot write to" in complaint("--data-dir", tmp_path / "file")

    @pytest.mark.parametrize(
        ("name", "why"), [("journal.sqlite3", "is damaged"), ("pairing.json", "cannot be read")]
    )
    def test_a_damaged_file_is_reported_and_left_alone(self, tmp_path, name, why):
        (tmp_path / name).write_bytes(b"rubbish" * 999)

        assert f"{name} {why}" in complaint("--data-dir", tmp_path)
        assert (tmp_path / name).read_bytes() == b"rubbish" * 999

    def test_a_newer_journal_asks_for_an_update(self, tmp_path):
        with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as journal:
            journal.execute("PRAGMA user_version = 999")

        assert "newer EP Bridge" in complaint("--data-dir", tmp_path)
