"""`epbridge install --launcher` and `--autostart`. A stand-in for Python shows what they start."""

import configparser
import plistlib
import re
import subprocess
import sys

import pytest

from support.bridge.command import epbridge
from support.bridge.home import contents, foundry, move_home

PROGRAMS = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
PLACES = {
    ("linux", "launcher"): [
        "Desktop/epbridge.desktop",
        ".local/share/applications/epbridge.desktop",
    ],
    ("linux", "autostart"): [".config/autostart/epbridge.desktop"],
    ("darwin", "launcher"): ["Desktop/EP Bridge.command", "Applications/EP Bridge.command"],
    ("darwin", "autostart"): ["Library/LaunchAgents/epbridge.plist"],
    ("win32", "launcher"): ["Desktop/EP Bridge.cmd", f"{PROGRAMS}/EP Bridge.cmd"],
    ("win32", "autostart"): [f"{PROGRAMS}/Startup/EP Bridge.cmd"],
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "home/Desktop").mkdir(parents=True)
    return move_home(tmp_path / "home", monkeypatch)


@pytest.fixture
def add(home, tmp_path, monkeypatch):
    """Adds one, naming a Foundry outside the home, and returns its first file."""

    def add(platform, kind):
        monkeypatch.setattr(sys, "platform", platform)
        epbridge("install", f"--{kind}", "--foundry-data", foundry(tmp_path / "foundry"))
        return home / PLACES[platform, kind][0]

    return add


@pytest.mark.parametrize(("platform", "kind"), PLACES)
def test_each_is_put_where_its_platform_looks_and_can_be_removed(home, add, platform, kind):
    add(platform, kind)
    assert sorted(contents(home)) == sorted(PLACES[platform, kind])

    for _ in range(2):
        assert epbridge("install", f"--no-{kind}", "--json").json == {kind: []}
    assert contents(home) == {}


def desktop_command(path):
    """As the Desktop Entry Specification reads it: string escapes, then quotes, then %%."""
    entry = configparser.RawConfigParser()
    entry.read(path, "utf-8")
    line = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\")
    words = re.findall(r'"((?:\\.|[^"\\`$])*)"|([\w./-]+)', line)
    return [re.sub(r"\\(.)", r"\1", "".join(word)).replace("%%", "%") for word in words]


@pytest.mark.parametrize(
    ("platform", "kind", "command"),
    [
        ("linux", "launcher", desktop_command),
        ("linux", "autostart", desktop_command),
        ("darwin", "launcher", lambda path: [path]),
        ("darwin", "autostart", lambda path: plistlib.loads(path.read_bytes())["ProgramArguments"]),
    ],
)
def test_it_starts_the_bridge_from_a_folder_with_an_awkward_name(
    add, tmp_path, monkeypatch, platform, kind, command
):
    python = tmp_path / 'Zoé’s "100%" $HOME\'s \\ python'
    python.write_text('#!/bin/sh\necho "$@" >&2\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))

    ran = subprocess.run(command(add(platform, kind)), capture_output=True, input=b"", check=True)

    assert ran.stderr == b"-P -m ep_bridge serve\n"


def test_the_windows_script_quotes_its_path_and_stays_open_after_a_refusal(add, monkeypatch):
    monkeypatch.setattr(sys, "executable", r"C:\Zoé & 100%\python.exe")

    lines = add("win32", "launcher").read_bytes().decode().split("\r\n")

    assert lines[1] == "chcp 65001 >nul"
    assert lines[-2] == r'"C:\Zoé & 100%%\python.exe" -P -m ep_bridge serve || pause'


def test_an_icon_can_start_the_bridge_on_another_port(home, tmp_path):
    assert "--launcher" in epbridge("install", "--port", 31000).complaint

    epbridge("install", "--launcher", "--port", 31000, "--foundry-data", foundry(tmp_path / "f"))

    command = desktop_command(home / "Desktop/epbridge.desktop")
    assert command[-3:] == ["serve", "--port", "31000"]


def test_a_gm_whose_foundry_is_hosted_gets_a_launcher_too(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")

    ran = epbridge("install", "--launcher")

    assert (ran.status, sorted(contents(home))) == (0, sorted(PLACES["darwin", "launcher"]))
    assert "the module was not installed" in ran.out
