"""One process at a time uses a data folder."""

import subprocess
import sys

import pytest

from ep_bridge.server.data_folder import in_use, locked
from ep_rules.phrases import Refusal

# How version 0.1.0 locks a folder. It holds the lock until its input ends.
RELEASED_LOCK = """
import sqlite3, sys
lock = sqlite3.connect(sys.argv[1] + "/lock", timeout=0)
lock.execute("BEGIN EXCLUSIVE")
print("locked", flush=True)
sys.stdin.read()
"""


def released_bridge(folder):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", RELEASED_LOCK, folder], text=True, **pipes)


def test_a_folder_is_in_use_only_while_it_is_locked(tmp_path):
    with locked(tmp_path):
        assert in_use(tmp_path)

    assert not in_use(tmp_path)


def test_a_running_bridge_of_the_first_release_keeps_this_one_out(tmp_path):
    with released_bridge(tmp_path) as released:
        assert released.stdout.readline() == "locked\n"

        assert in_use(tmp_path)
        with pytest.raises(Refusal, match="folder_in_use"), locked(tmp_path):
            pass

    assert not in_use(tmp_path)


@pytest.mark.parametrize("mode", [0o700, 0o777], ids=["private", "shared"])
def test_this_bridge_keeps_one_of_the_first_release_out(tmp_path, mode):
    tmp_path.chmod(mode)

    with locked(tmp_path):
        # Closing a file can drop its process's lock on it, and asking opens and closes this one.
        assert in_use(tmp_path)
        with released_bridge(tmp_path) as released:
            assert "database is locked" in released.communicate()[1]
