"""The terminal's lines and the file `bridge.log`."""

import json
import subprocess
import sys
from select import select

from ep_bridge.logs import MOST_LINES_WAITING
from support.bridge.process import PATIENCE_SECONDS

START = """
import logging, pathlib, sys, structlog
from ep_bridge import logs
logs.LARGEST_LOG = 1000
logs.start_logging(pathlib.Path(sys.argv[1]))
log = structlog.get_logger()
"""
FAULTS = """
log.debug("quiet")
logging.getLogger("asyncio").warning("slow by %d%%", 5)
code = "sesame".upper()
try:
    1 / 0
except Exception:
    log.exception("request_failed")
"""
HELD_OPEN = """
import os
def as_on_windows(move):
    def refusing(source, target):
        if str(source).endswith(".log"):
            raise PermissionError
        move(source, target)
    return refusing
os.rename, os.replace = as_on_windows(os.rename), as_on_windows(os.replace)
"""
ARRIVAL = """
from ep_rules.phrases import say
log.info("connected", world="cité", said=say("log.connected", world="cité"))
"""


def run(script, path):
    """Runs a script and returns its terminal's lines. Logging is global, hence a new process."""
    command = [sys.executable, "-c", START + script, path]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


def events(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_latest_events_are_kept_in_four_small_files(tmp_path):
    run("for n in range(200): log.info('rolled', n=n)", tmp_path / "bridge.log")

    files = sorted(tmp_path.iterdir(), reverse=True)
    kept = [event["n"] for path in files for event in events(path)]
    assert [path.suffix for path in files] == [".3", ".2", ".1", ".log"]
    assert all(path.stat().st_size <= 1000 for path in files)
    assert kept == list(range(200))[-len(kept) :]


def test_faults_and_the_warnings_of_libraries_reach_file_and_terminal_without_variables(tmp_path):
    terminal = run(FAULTS, tmp_path / "bridge.log")

    logged = events(tmp_path / "bridge.log")
    assert [(each["level"], each["event"]) for each in logged] == [
        ("debug", "quiet"),
        ("warning", "slow by 5%"),
        ("error", "request_failed"),
    ]
    assert "ZeroDivisionError" in logged[-1]["exception"]
    assert "ZeroDivisionError" in terminal and "slow by 5%" in terminal
    assert "quiet" not in terminal and "SESAME" not in terminal + str(logged)


def test_the_terminal_gets_a_sentence_in_its_language_and_the_file_gets_fields(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("EPBRIDGE_LANG", "fr")

    terminal = run(ARRIVAL, tmp_path / "bridge.log")

    (logged,) = events(tmp_path / "bridge.log")
    assert "Un onglet de MJ du monde «\xa0cité\xa0» est connecté." in terminal
    assert logged.keys() == {"event", "world", "level", "timestamp"}


def test_a_library_cannot_send_escape_sequences_to_the_terminal(tmp_path):
    terminal = run(r"logging.warning('\x1b[2J')", tmp_path / "bridge.log")

    assert "[2J" in terminal and "\x1b" not in terminal


def test_a_paused_terminal_does_not_block_the_bridge(tmp_path):
    """Nobody reads this pipe until the work is done, and the lines are more than it holds."""
    script = START + "for n in range(3000): log.info('x' * 100)\nprint('done', flush=True)"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    with subprocess.Popen(
        [sys.executable, "-c", script, tmp_path / "bridge.log"], **pipes
    ) as bridge:
        try:
            assert select([bridge.stdout], [], [], PATIENCE_SECONDS)[0]
        finally:
            out, terminal = bridge.communicate()

    assert out == "done\n"
    assert MOST_LINES_WAITING <= len(terminal.splitlines()) < 3000


def test_a_log_that_cannot_be_renamed_grows_and_its_older_files_stay(tmp_path):
    older = [tmp_path / f"bridge.log.{n}" for n in (1, 2, 3)]
    for path in older:
        path.write_text(path.name)

    run(HELD_OPEN + "for n in range(50): log.info('rolled', n=n)", tmp_path / "bridge.log")

    assert [event["n"] for event in events(tmp_path / "bridge.log")] == list(range(50))
    assert [path.read_text() for path in older] == [path.name for path in older]


def test_a_phrase_that_this_release_has_no_words_for_is_shown_as_its_key(tmp_path):
    terminal = run(ARRIVAL.replace("log.connected", "renamed.since"), tmp_path / "bridge.log")

    assert terminal.endswith("renamed.since\n")
