"""Keeping out of Windows's AppData, where the Store's Python would hide files.

Windows is simulated: the platform's name, its folders, and a link in place of a redirection.
"""

import errno
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from ep_bridge.cli.commands import serve
from ep_bridge.journal.journal import JOURNAL_FILE, open_journal
from ep_bridge.server.data_folder import data_folder, locked
from ep_bridge.server.pairing import load_pairing
from support.bridge.command import epbridge
from support.bridge.home import contents, foundry, move_home

WINDOWS = {"platform": "win32"}
SHARED = "AppData/Local/epbridge"
CACHE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache"
PRIVATE = f"{CACHE}/Local/epbridge"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    move_home(tmp_path, monkeypatch)
    # Only for our own code: the library that locks the folder would call on Windows itself.
    for module in ("server.data_folder", "setup.foundry_data", "setup.launchers"):
        monkeypatch.setattr(f"ep_bridge.{module}.sys", SimpleNamespace(**vars(sys) | WINDOWS))
    return tmp_path


@pytest.fixture
def start(monkeypatch):
    """Runs `epbridge serve` up to where it would open its folder, and returns that folder."""
    monkeypatch.setattr(serve, "run_server", lambda main: main.close())

    def start(*options):
        assert epbridge("serve", *options).status == 0
        return data_folder(None)

    return start


def played_on(folder, when=2000):
    """Fills a folder as a bridge does, and returns its pairing code."""
    folder.mkdir(parents=True)
    code = load_pairing(folder).code
    with open_journal(folder / JOURNAL_FILE):
        (folder / "bridge.log").write_text("{}")
    for file in folder.iterdir():
        os.utime(file, (when, when))
    return code


def test_a_first_code_is_stored_outside_app_data(home):
    epbridge("code")

    assert [path.name for path in home.iterdir()] == [".epbridge-data"]


@pytest.mark.parametrize("place", [SHARED, PRIVATE])
def test_the_first_releases_folder_is_read_where_it_is_then_moved_whole(home, start, place):
    code = played_on(old := home / place)
    (old / f"{JOURNAL_FILE}-wal").write_bytes(b"what a killed bridge had not yet merged")
    stored = contents(old)
    assert epbridge("code", "--json").json == {"code": code}
    assert not (home / ".epbridge-data").exists()

    assert start() == home / ".epbridge-data"

    assert contents(home / ".epbridge-data") == stored
    assert stored.items() <= contents(old.with_name("epbridge-backup")).items()
    assert epbridge("code", "--json").json == {"code": code}


@pytest.mark.parametrize(("earlier", "later"), [(SHARED, PRIVATE), (PRIVATE, SHARED)])
def test_of_two_folders_the_one_played_on_last_is_moved_and_only_once(home, start, earlier, later):
    played_on(home / earlier, when=1000)
    code, untouched = played_on(home / later), contents(home / earlier)

    for _ in range(2):
        assert load_pairing(start()).code == code

    assert contents(home / earlier) == untouched


def test_a_folder_stays_where_it_is_while_a_bridge_uses_it_or_another_is_named(home, start):
    played_on(old := home / SHARED)

    with locked(old):
        assert start() == old
    assert start("--data-dir", home / "chosen") == old


def test_a_copy_that_fails_leaves_the_folder_in_use_until_one_succeeds(home, start, monkeypatch):
    played_on(old := home / PRIVATE)
    stored = contents(old)

    def fill_the_disk(_, copy, **__):
        Path(copy).touch()
        raise OSError(errno.ENOSPC, "No space left")

    with monkeypatch.context() as full:
        full.setattr(shutil, "copyfile", fill_the_disk)
        assert "do not uninstall" in epbridge("serve").err
        assert start() == old

    assert "have been copied" in epbridge("serve").err
    assert contents(start()) == stored


@pytest.mark.parametrize(
    ("redirected", "option"),
    [("AppData/Local/FoundryVTT/Data/modules", "--json"), ("AppData/Roaming", "--autostart")],
)
def test_an_install_that_windows_would_hide_is_refused(home, redirected, option):
    foundry(home / "AppData/Local/FoundryVTT")
    (home / CACHE / "hidden").mkdir(parents=True)
    (home / redirected).symlink_to(home / CACHE / "hidden")

    ran = epbridge("install", option)

    assert ran.status == 1 and "install Python from python.org" in ran.err
    assert contents(home / CACHE) == {}
