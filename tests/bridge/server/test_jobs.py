"""An import or an export is answered by a worker process, and play goes on meanwhile."""

import json
import os
import signal
import sys
from functools import partial
from pathlib import Path

import pytest

from ep_protocol.imports import MOST_SHEETS_MB
from ep_protocol.limits import MOST_JOBS_OF_A_CONNECTION
from support.bridge.large_files import BLOCK, LARGE_FILES, read_frame
from support.bridge.process import PATIENCE_SECONDS, BridgeProcess, serving
from support.bridge.relay import Relay, act, damage
from support.bridge.wire import exchange, paired, receive
from support.bridge.workers import megabytes, paused_worker, wait_for_end, wait_for_job, workers_of
from support.rules.characters import character

GUARD = BLOCK.encode()
MEGABYTES = 300
IN_THE_QUICK_SUITE = ("empty objects", "a hundred sheets", "doubled groups", "utf-8")


@pytest.fixture
def bridge(tmp_path):
    with BridgeProcess(tmp_path / "data") as running:
        yield running


def read(client, data=GUARD):
    return json.loads(exchange(client, read_frame(data)))


def next_reply(client):
    while (reply := receive(client))["type"] == "beat":
        pass
    return reply


def test_every_world_plays_on_during_an_import_including_its_own(bridge):
    with paired(bridge) as importing, paired(bridge) as other:
        read(importing)
        with paused_worker(bridge) as worker:
            importing.send(read_frame(GUARD, seq=99))
            wait_for_job(worker)

            for client in (importing, other):
                relay = Relay(partial(exchange, client), guard=character())
                relay.play(act(damage(5), "guard"))
                assert relay.hurt("guard") == (5, 0)
            assert read(other)["type"] == "found"

        reply = next_reply(importing)
    assert (reply["seq"], reply["characters"][0]["name"]) == (99, "Guard")


def test_a_world_plays_on_during_its_export(bridge):
    with paired(bridge) as client:
        relay = Relay(partial(exchange, client), guard=character())
        card = relay.play(act(damage(5), "guard"))
        asked = {"head": relay.head, "format": "json", "language": "en"}
        relay.ask("export", **asked)
        with paused_worker(bridge) as worker:
            client.send(json.dumps({"type": "export", "seq": 99, **asked}))
            wait_for_job(worker)
            relay.play(act(damage(1), "guard"))

        assert [each["id"] for each in json.loads(next_reply(client)["text"])["cards"]] == [
            card["id"]
        ]


def test_an_export_that_cannot_open_the_journal_is_refused_as_an_action_would_be(host):
    relay = Relay(host.line(), guard=character())
    relay.play(act(damage(5), "guard"))
    host.path.unlink()

    refused = relay.ask("export", head=relay.head, format="json", language="en")

    assert refused["code"] == "journal_read_only"


def test_a_connections_files_share_one_worker_in_order_and_too_many_are_refused(bridge):
    numbers = list(range(MOST_JOBS_OF_A_CONNECTION + 1))
    with paired(bridge) as client:
        read(client)
        with paused_worker(bridge) as worker:
            for seq in numbers:
                client.send(read_frame(GUARD, seq))
            refused = next_reply(client)

        assert (refused["seq"], refused["code"]) == (numbers.pop(), "too_many_jobs")
        assert [next_reply(client)["seq"] for _ in numbers] == numbers
        assert workers_of(bridge.pid) == [worker]


def test_an_import_is_stopped_when_its_connection_closes(bridge):
    with paired(bridge) as client:
        read(client)
        with paused_worker(bridge) as worker:
            client.send(read_frame(GUARD))
            wait_for_job(worker)
            client.close()

            wait_for_end(worker)
    with paired(bridge) as client:
        assert read(client)["type"] == "found"


def test_a_worker_that_dies_refuses_only_the_import_that_it_had(bridge):
    with paired(bridge) as client:
        read(client)
        with paused_worker(bridge) as worker:
            client.send(read_frame(GUARD))
            wait_for_job(worker)
            os.kill(worker, signal.SIGKILL)

        assert next_reply(client)["code"] == "job_died"
        assert read(client)["type"] == "found"


def test_a_worker_that_died_while_idle_is_replaced(bridge):
    with paired(bridge) as client:
        read(client)
        (worker,) = workers_of(bridge.pid)
        os.kill(worker, signal.SIGKILL)
        wait_for_end(worker)

        assert read(client)["type"] == "found"


def test_a_worker_holds_nothing_of_the_bridges_and_ends_when_it_is_killed(bridge):
    with paired(bridge) as client:
        read(client)
        (worker,) = workers_of(bridge.pid)
        held = {str(each.readlink()).split(":")[0] for each in Path(f"/proc/{worker}/fd").iterdir()}

        bridge.kill()

    assert held == {"pipe", os.devnull}
    wait_for_end(worker)


def test_ctrl_c_during_an_import_ends_the_bridge_and_its_worker_quietly(tmp_path):
    with serving([sys.executable, "-I"], tmp_path) as bridge, paired(bridge) as client:
        read(client)
        with paused_worker(bridge) as worker:
            client.send(read_frame(GUARD))
            wait_for_job(worker)

            # A terminal sends Ctrl-C to the whole group.
            os.killpg(bridge.pid, signal.SIGINT)
            _, errors = bridge.process.communicate(timeout=PATIENCE_SECONDS)
            wait_for_end(worker)

    assert (bridge.process.returncode, "Traceback" in errors) == (0, False)


@pytest.mark.parametrize(
    "name",
    [
        name if name in IN_THE_QUICK_SUITE else pytest.param(name, marks=pytest.mark.long)
        for name in LARGE_FILES
    ],
)
def test_a_large_file_is_read_or_refused_by_cause_in_bounded_memory(bridge, name):
    make, code = LARGE_FILES[name]
    with paired(bridge) as client:
        frame = exchange(client, read_frame(make()))

        assert sum(map(megabytes, [bridge.pid, *workers_of(bridge.pid)])) < MEGABYTES
        assert len(frame.encode()) <= MOST_SHEETS_MB << 20
        assert json.loads(frame).get("code") == code
        assert read(client)["type"] == "found"
