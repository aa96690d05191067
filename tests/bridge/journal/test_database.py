"""A journal that cannot be used is named and left alone; an older one is upgraded."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ep_bridge.i18n import render
from ep_bridge.journal import journal
from ep_bridge.journal.journal import read_journal
from ep_bridge.server.pairing import load_pairing
from ep_protocol.limits import Close
from ep_rules.phrases import Refusal
from support.bridge.process import PATIENCE_SECONDS, reserved_port
from support.bridge.relay import Host, Relay, act, damage, hello, on
from support.rules.characters import character

HIT = act(damage("2d10"), "guard")
# Root ignores permissions, unless it gives that up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


@pytest.fixture
def relay(host):
    return Relay(host.line(), guard=character())


@pytest.fixture
def port():
    with reserved_port() as number:
        yield number


def database(host):
    return host.bridge.journal.timeline(None).connection


def refusal_of(path):
    with pytest.raises(Refusal) as raised, journal.open_journal(path):
        pass
    return raised.value.code


def test_a_full_disk_refuses_with_nothing_recorded_and_play_goes_on_once_there_is_room(host, relay):
    database(host).execute("VACUUM")
    database(host).execute("PRAGMA max_page_count = 1")

    refused = relay.submit(HIT)

    assert refused["code"] == "journal_full" and "is full" in refused["message"]
    assert relay.ask("resume", head=None)["type"] == "done"
    database(host).execute("PRAGMA max_page_count = 1000000")
    relay.play(HIT)
    assert relay.hurt("guard") == (10, 1)


def test_a_full_disk_is_reported_at_the_first_start(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal) as raised:
        load_pairing(tmp_path)

    assert "est plein" in render(raised.value.phrase, "fr")
    assert not (tmp_path / "pairing.json").exists()


def test_a_journal_that_turns_read_only_refuses(host, relay):
    database(host).execute("PRAGMA query_only = ON")

    assert relay.refusal(HIT) == "journal_read_only"


def test_a_damaged_entry_refuses_its_own_card_only(host, relay):
    card = relay.play(HIT)
    with database(host) as connection:
        connection.execute("UPDATE outcomes SET entry = substr(entry, 1, 99)")

    assert relay.refusal(on(card, "undo")) == "journal_unreadable"
    relay.play(HIT)


@pytest.mark.parametrize(
    "harm",
    [lambda data: b"", lambda data: b"x" * 200 + data[200:], lambda data: data[: len(data) // 2]],
    ids=["emptied", "overwritten", "cut short"],
)
def test_a_damaged_journal_and_its_log_keep_every_byte(host, relay, tmp_path, harm):
    for _ in range(30):
        relay.play(HIT)
    database(host).execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with database(host) as connection:
        connection.execute("UPDATE outcomes SET world = 'x' WHERE rowid = 1")
    path, log = tmp_path / "crashed", tmp_path / "crashed-wal"
    path.write_bytes(harm(host.path.read_bytes()))
    shutil.copy(f"{host.path}-wal", log)
    before = path.read_bytes(), log.read_bytes()

    assert refusal_of(path) == "journal_damaged"
    with pytest.raises(Refusal, match="journal_damaged"), read_journal(path):
        pass
    assert (path.read_bytes(), log.read_bytes()) == before

    path.rename(tmp_path / "aside")
    with journal.open_journal(path):
        assert [each.read_bytes() for each in tmp_path.glob("crashed-wal-*")] == [before[1]]


def test_another_programs_database_is_not_taken_over(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")

    assert refusal_of(tmp_path / "other") == "journal_damaged"


def test_an_older_journal_is_copied_then_upgraded_wholly_or_not_at_all(tmp_path, monkeypatch):
    def version(name):
        with closing(sqlite3.connect(tmp_path / name)) as opened:
            return opened.execute("PRAGMA user_version").fetchone()[0]

    def running(statement):
        return lambda connection: connection.execute(statement)

    now, step = len(journal.MIGRATIONS), "ALTER TABLE outcomes ADD COLUMN novelty"
    with Host(tmp_path / "journal.sqlite3") as host:
        relay = Relay(host.line(), guard=character())
        card = relay.play(HIT)
    steps = [*journal.MIGRATIONS, running("CREATE TABLE later (a)")]

    monkeypatch.setattr(journal, "MIGRATIONS", [*steps, running(step + " nonsense (")])
    assert (refusal_of(host.path), version("journal.sqlite3")) == ("folder_unusable", now)

    monkeypatch.setattr(journal, "MIGRATIONS", [*steps, running("CREATE INDEX by_a ON later (a)")])
    with host:
        relay.play(on(card, "undo"))
    assert relay.hurt("guard") == (0, 0)
    assert (version("journal.sqlite3"), version(f"journal-v{now}.sqlite3")) == (now + 2, now)

    monkeypatch.undo()
    before = host.path.read_bytes()
    assert (refusal_of(host.path), host.path.read_bytes()) == ("journal_newer", before)


@pytest.mark.parametrize("locked", [".", "journal.sqlite3"])
def test_a_read_only_place_is_named_in_the_terminal_and_to_a_paired_tab_only(
    tmp_path, port, locked
):
    code = load_pairing(tmp_path).code
    with journal.open_journal(tmp_path / "journal.sqlite3"):
        pass
    (tmp_path / locked).chmod(0o500)
    serve = ["-m", "ep_bridge", "serve", "--port", str(port), "--data-dir", tmp_path]
    answers = {}

    with subprocess.Popen(
        [*AS_A_USER, sys.executable, *serve],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env={**os.environ, "EPBRIDGE_LANG": "fr"},
    ) as bridge:
        while bridge.poll() is None and len(answers) < 2:
            shown = "wrong" if answers else code
            try:
                with connect(f"ws://127.0.0.1:{port}", proxy=None) as tab:
                    tab.send(hello(code=shown))
                    tab.recv(PATIENCE_SECONDS)
                    bridge.kill()
            except ConnectionClosed as closed:
                answers[shown] = closed.rcvd.code
            except OSError:
                time.sleep(0.05)
        said = bridge.stderr.read().splitlines()
        assert bridge.stdout.read() == ""

    assert (bridge.returncode, answers) == (
        1,
        {code: Close.FOLDER_UNUSABLE, "wrong": Close.UNPAIRED},
    )
    (line,) = (each for each in said if "Code d’appairage incorrect" not in each)
    assert len(said) == 2
    assert line.startswith(f"Impossible d’écrire dans {tmp_path}")


def test_the_journal_is_a_fully_synced_write_ahead_log(tmp_path):
    with journal.open_journal(tmp_path / "journal.sqlite3") as opened:
        connection = opened.timeline(None).connection

        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
