"""`epbridge serve`: its folder, its terminal, the ways that it stops, and refusing to start."""

import asyncio
import json
import signal
import sqlite3
import stat
import subprocess
import sys
from asyncio import SelectorEventLoop
from contextlib import closing, suppress

import pytest

from ep_bridge.cli.commands import demo, serve
from ep_bridge.server import starting
from support.bridge.command import epbridge
from support.bridge.process import PATIENCE_SECONDS, BridgeProcess
from support.bridge.relay import Relay, act, damage, hello, on
from support.bridge.wire import exchange, paired
from support.rules.characters import character


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    with BridgeProcess(tmp_path_factory.mktemp("serve") / "data") as running:
        yield running


def test_only_its_owner_can_read_the_pairing_code(bridge):
    assert stat.S_IMODE(bridge.data_dir.stat().st_mode) == 0o700
    assert stat.S_IMODE((bridge.data_dir / "pairing.json").stat().st_mode) == 0o600


def test_ctrl_c_closes_connections_and_leaves_a_json_log_without_the_code(tmp_path):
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


@pytest.mark.parametrize("command", [serve, demo])
def test_servers_use_the_selector_loop_whatever_the_platforms_default(command, monkeypatch):
    """Windows's default loop stops listening after a reset, which no test here can show."""
    loops = []

    async def note_the_loop(*_):
        loops.append(type(asyncio.get_running_loop()))

    name = command.__name__.rpartition(".")[2]
    monkeypatch.setattr(command, f"_{name}", note_the_loop)
    monkeypatch.setattr(asyncio.events, "new_event_loop", type("Default", (SelectorEventLoop,), {}))

    assert epbridge(name).status == 0
    assert loops == [SelectorEventLoop]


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
    hit = act(damage("1d10"), "guard")
    relay = Relay(lambda frame: exchange(client, frame), guard=character())
    with BridgeProcess(tmp_path / "data") as bridge:
        bridge.script({"damage.0": [3, 4]})
        code = bridge.code
        with paired(bridge, "w") as client:
            outcome = relay.submit(hit, id="click")["outcome"]
            bridge.kill()

        with paired(bridge.start(), "w") as client:
            assert relay.ask("resume", head=None)["outcome"] == outcome
            relay.finish(outcome)
            assert relay.submit(hit, id="click")["finished"]

        assert (relay.hurt("guard"), bridge.rolled()) == ((3, 0), [("damage.0", 3)])
        assert bridge.code == code


def complaint_of_a_process(*options):
    command = [sys.executable, "-m", "ep_bridge", "serve", "--port", "0", *map(str, options)]
    ran = subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False
    )
    assert (ran.returncode, ran.stdout) == (1, "")
    (line,) = ran.stderr.splitlines()
    return line


def test_a_taken_port_is_named(bridge, tmp_path):
    line = complaint_of_a_process("--data-dir", tmp_path, "--port", bridge.port)

    assert line.startswith(f"Port {bridge.port} is already in use")


@pytest.mark.long
def test_a_bridge_that_waits_to_tell_foundry_why_still_prints_only_one_line(tmp_path):
    (tmp_path / "journal.sqlite3").write_bytes(b"rubbish" * 999)

    assert "journal.sqlite3 is damaged" in complaint_of_a_process("--data-dir", tmp_path)


class TestRefusingToStart:
    @pytest.fixture
    def complaint(self, monkeypatch):
        """Runs `serve` in this process, without waiting for Foundry or taking over the logging."""
        monkeypatch.setattr(starting, "STARTUP_ERROR_SECONDS", 0)
        monkeypatch.setattr(starting, "start_logging", lambda path: None)

        def complaint(*options):
            ran = epbridge("serve", "--port", 0, *options)
            assert ran.status == 1
            return ran.complaint

        return complaint

    def test_a_folder_serves_one_bridge(self, complaint, bridge):
        assert "Another bridge is already using" in complaint("--data-dir", bridge.data_dir)

    def test_a_host_that_cannot_be_a_name_is_refused(self, complaint, tmp_path):
        assert "Cannot listen" in complaint("--data-dir", tmp_path, "--host", "é" * 70)

    def test_a_file_is_not_a_folder(self, complaint, tmp_path):
        (tmp_path / "file").touch()

        assert "Cannot write to" in complaint("--data-dir", tmp_path / "file")

    @pytest.mark.parametrize(
        ("name", "why"), [("journal.sqlite3", "is damaged"), ("pairing.json", "cannot be read")]
    )
    def test_a_damaged_file_is_reported_and_left_alone(self, complaint, tmp_path, name, why):
        (tmp_path / name).write_bytes(b"rubbish" * 999)

        assert f"{name} {why}" in complaint("--data-dir", tmp_path)
        assert (tmp_path / name).read_bytes() == b"rubbish" * 999

    def test_a_newer_journal_asks_for_an_update(self, complaint, tmp_path):
        with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as journal:
            journal.execute("PRAGMA user_version = 999")

        assert "newer EP Bridge" in complaint("--data-dir", tmp_path)
