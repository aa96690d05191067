"""What all commands share: the menu, French errors, and a quick start."""

import io
import os
import pty
import re
import shutil
import subprocess
import sys
from itertools import takewhile

import pytest

from ep_bridge.cli.main import main
from ep_bridge.cli.menu import run_menu
from ep_bridge.cli.parser import COMMANDS
from support.bridge.command import epbridge
from support.bridge.home import foundry, move_home
from support.bridge.process import BridgeProcess


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    move_home(tmp_path, monkeypatch)
    foundry(tmp_path / "FoundryVTT")
    return tmp_path


def test_pressing_enter_twice_installs_and_then_starts_the_bridge(home, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n\n"))
    chosen = []

    def run(line):
        chosen.append(line)
        return 0 if line == ["serve"] else epbridge(*line).status

    assert run_menu(run) == 0
    assert chosen == [["install", "--launcher"], ["serve"]]


def test_the_menu_comes_back_after_a_typo_or_a_refusal(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("seven\n1\nq\n1\n"))

    assert run_menu(lambda line: 1) == 0

    printed = capsys.readouterr().out
    assert printed.count("Type a number and press Enter") == 3
    assert "not on the list" in printed


def typed(monkeypatch, *lines):
    """The commands that these lines of typing run."""
    monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
    chosen = []
    run_menu(lambda line: chosen.append(line) or 0)
    return chosen


def test_enter_alone_does_not_put_an_older_module_over_a_newer_one(home, monkeypatch):
    epbridge("install")
    (home / "FoundryVTT/Data/modules/epbridge/module.json").write_text('{"version": "99.0.0"}')

    assert typed(monkeypatch, "") == [["serve"]]


def test_with_no_foundry_enter_twice_makes_the_zips_and_then_starts_the_bridge(home, monkeypatch):
    shutil.rmtree(home / "FoundryVTT")
    # On Linux, it would also look outside the home folder.
    monkeypatch.setattr(sys, "platform", "darwin")

    (first,) = typed(monkeypatch, "")
    epbridge(*first)

    assert "--zip" in first
    assert typed(monkeypatch, "") == [["serve"]]


def test_a_moved_port_outlives_an_update_and_is_the_one_played_on(home, monkeypatch):
    epbridge("install", "--launcher", "--port", 31000)

    epbridge("install", "--launcher", "--autostart")

    for folder in (".local/share/applications", ".config/autostart"):
        assert "--port 31000" in (home / folder / "epbridge.desktop").read_text()
    assert typed(monkeypatch, "1") == [["serve", "--port", "31000"]]


def test_the_menu_shows_the_help_when_asked_in_either_language(monkeypatch):
    assert typed(monkeypatch, "Aide", "?", "epbridge --help") == [["--help"]] * 3


def test_a_hosted_gm_gets_the_zips_and_an_icon_on_the_desktop(home, monkeypatch):
    (home / "Desktop").mkdir()

    (line,) = typed(monkeypatch, "3")

    assert epbridge(*line).status == 0
    assert len(list(home.glob("Desktop/epbridge-for-foundry/*.zip"))) == 2
    assert (home / "Desktop/epbridge.desktop").exists()


@pytest.mark.parametrize(
    ("platform", "written", "folder"),
    [
        ("win32", r'"D:\Mes Jeux\#1"', r"D:\Mes Jeux\#1"),
        ("win32", r"D:\L'atelier", r"D:\L'atelier"),
        ("darwin", r"/Volumes/Mes\ Jeux ", "/Volumes/Mes Jeux"),
        ("linux", "'/media/Mes Jeux'", "/media/Mes Jeux"),
    ],
)
def test_a_command_that_a_message_names_can_be_typed(monkeypatch, platform, written, folder):
    monkeypatch.setattr(sys, "platform", platform)

    chosen = typed(monkeypatch, f"epbridge install --foundry-data {written}", 'log "', "code")

    assert chosen == [["install", "--foundry-data", folder], ["code"]]


def test_a_mistyped_option_does_not_close_the_window(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("code --nwe\nserve --help\nroll 35 --dice 23\n"))

    run_menu(main)

    assert "Rolled 23" in capsys.readouterr().out


def test_opening_the_icon_while_the_bridge_runs_says_so_and_shows_the_code(home):
    with BridgeProcess(home / "bridge") as bridge:
        ran = epbridge("serve", "--data-dir", bridge.data_dir, "--port", bridge.port)

    assert (ran.status, ran.out) == (1, f"Pairing code: {bridge.code}\n")
    assert ran.err.startswith("EP Bridge is already running")
    assert bridge.code not in ran.err


def test_the_menu_is_for_a_terminal_and_a_pipe_gets_help():
    ours, theirs = pty.openpty()
    with io.FileIO(ours, "r+") as window, io.FileIO(theirs, "r+") as terminal:
        window.write(b"q\n")
        command = [sys.executable, "-m", "ep_bridge"]
        subprocess.run(command, stdin=terminal, stdout=terminal, check=True, timeout=60)

        terminal.write(b"the end\n")
        shown = b"".join(takewhile(lambda line: b"the end" not in line, window))

        assert b"What would you like to do?" in shown
    assert "New here? Run epbridge install" in epbridge().out


@pytest.mark.parametrize(
    "line",
    [
        "rol",
        "roll",
        "roll 35 --mod",
        "roll 35 --luck",
        "roll 35 --moxie pray",
        "roll 35 --json=1",
        "demo --generation x",
        "--help",
        *(f"{command} --help" for command in COMMANDS),
    ],
)
def test_in_french_none_of_the_parsers_english_is_left(monkeypatch, line):
    monkeypatch.setenv("EPBRIDGE_LANG", "fr")

    ran = epbridge(*line.split())

    english = r"usage:|\b(show|positional|invalid|expected|required|unrecognized|ignored|default)\b"
    assert ran.status == (0 if "--help" in line else 2)
    assert re.findall(english, ran.out + ran.err) == []


@pytest.mark.parametrize("setting", [None, "de:fr"])
def test_the_users_gettext_language_is_neither_followed_nor_changed(monkeypatch, setting):
    monkeypatch.delenv("LANGUAGE", raising=False)
    if setting:
        monkeypatch.setenv("LANGUAGE", setting)

    assert "required but missing: base" in epbridge("roll").complaint
    assert os.environ.get("LANGUAGE") == setting


def modules_loaded_by(*words):
    script = """
import sys
from ep_bridge.cli.main import parse
parse(sys.argv[1:])
print(*sys.modules)"""
    return subprocess.check_output([sys.executable, "-c", script, *words], text=True).split()


def test_serve_loads_no_other_command():
    loaded = modules_loaded_by("serve")

    others = r"ep_bridge\.(setup|practice|cli\.commands\.(?!serve))"
    assert "ep_bridge.cli.commands.serve" in loaded
    assert [name for name in loaded if re.match(others, name)] == []


def test_the_list_of_commands_loads_none_of_them():
    loaded = modules_loaded_by()

    assert "ep_bridge.cli.parser" in loaded
    assert [name for name in loaded if re.match(r"ep_bridge\.(server|cli\.commands)", name)] == []
