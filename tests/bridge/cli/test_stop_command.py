"""`epbridge stop` ends a bridge that has no window."""

import io
import sys

import pytest

from ep_bridge.cli.main import main
from ep_bridge.cli.menu import run_menu
from ep_bridge.server import stopping
from ep_bridge.server.data_folder import data_folder, locked
from support.bridge.command import epbridge
from support.bridge.home import move_home
from support.bridge.process import BridgeProcess


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    move_home(tmp_path, monkeypatch)
    return data_folder(None)


def test_stop_ends_its_own_bridge_cleanly_and_no_other(folder, tmp_path):
    with BridgeProcess(folder) as ours, BridgeProcess(tmp_path / "other") as other:
        assert epbridge("stop", "--json").json == {"stopped": True}

        assert epbridge("code", "--new").status == 0
        assert ours.stop() == 0
        assert "The bridge has stopped" in ours.stderr()
        assert "is running" in epbridge("code", "--new", "--data-dir", other.data_dir).complaint


def test_with_no_bridge_stop_says_so_and_creates_nothing(folder):
    ran = epbridge("stop")

    assert (ran.status, ran.out) == (0, f"No bridge is running on {folder}.\n")
    assert not folder.exists()


def test_a_killed_bridge_does_not_count_as_running(folder):
    with BridgeProcess(folder) as bridge:
        bridge.kill()

    assert epbridge("stop", "--json").json == {"stopped": False}


def test_a_request_left_behind_does_not_stop_the_next_bridge(folder):
    folder.mkdir(parents=True)
    (folder / stopping.REQUEST_FILE).touch()

    with BridgeProcess(folder):
        assert not (folder / stopping.REQUEST_FILE).exists()
        assert epbridge("stop", "--json").json == {"stopped": True}


def test_a_bridge_that_does_not_answer_is_named_and_the_request_withdrawn(folder, monkeypatch):
    monkeypatch.setattr(stopping, "TIMEOUT_SECONDS", 0.2)

    with locked(folder):
        assert f"The bridge on {folder} does not answer" in epbridge("stop").complaint

    assert not (folder / stopping.REQUEST_FILE).exists()


def test_the_menu_offers_stop_only_while_a_bridge_runs(folder, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("6\n"))

    with BridgeProcess(folder):
        run_menu(main)

    before, after = capsys.readouterr().out.split("The bridge has stopped.")
    assert "6. Stop the bridge" in before
    assert "5. Try it" in after and "6." not in after
