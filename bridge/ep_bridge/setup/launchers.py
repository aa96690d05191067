"""Files that start the bridge: on a double-click, or at login. Deleting one undoes it."""

import os
import plistlib
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from platformdirs import user_desktop_path

from ep_protocol.limits import HIGHEST_PORT

Kind = Literal["launcher", "autostart"]
KINDS: tuple[Kind, ...] = ("launcher", "autostart")


def desktop() -> Path | None:
    folder = user_desktop_path()
    return folder if folder.is_dir() and folder != Path.home() else None


@dataclass(frozen=True, slots=True)
class Launcher:
    """One file, with a copy in `folder` and, if it is for clicking, another on the desktop."""

    folder: Path
    name: str
    content: bytes
    on_desktop: bool

    def _paths(self) -> list[Path]:
        folders = (desktop() if self.on_desktop else None, self.folder)
        return [folder / self.name for folder in folders if folder]

    def present(self) -> list[Path]:
        return [path for path in self._paths() if path.is_file()]

    def add(self) -> list[Path]:
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in self._paths():
            path.write_bytes(self.content)
            path.chmod(0o755 if self.on_desktop else 0o644)
        return self._paths()

    def remove(self) -> None:
        for path in self.present():
            path.unlink()


def launcher(kind: Kind, port: int | None = None) -> Launcher:
    # Not the `epbridge` script, which need not be on the desktop session's PATH.
    command = [sys.executable, "-P", "-m", "ep_bridge", "serve"]
    command += [] if port is None else ["--port", str(port)]
    make = {"win32": _windows, "darwin": _macos}.get(sys.platform, _freedesktop)
    return make(command, kind == "launcher")


def is_current(kind: Kind, path: Path) -> bool:
    """Whether this copy of EP Bridge would write that file, for whichever port it names."""
    return _content(path) == launcher(kind, _port_in(path)).content


def chosen_port() -> int | None:
    """The port that the GM has moved the bridge to. Only the launchers remember it."""
    ports = (_port_in(path) for kind in KINDS for path in launcher(kind).present())
    return next(filter(None, ports), None)


def _content(path: Path) -> bytes:
    return path.read_bytes() if os.access(path, os.R_OK) else b""


def _port_in(path: Path) -> int | None:
    found = re.search(rb"--port\D+(\d{1,5})", _content(path))
    return int(found[1]) if found and int(found[1]) <= HIGHEST_PORT else None


def _from_environment(variable: str, usual: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual)


def _windows(command: list[str], clicked: bool) -> Launcher:
    programs = (
        _from_environment("APPDATA", "AppData/Roaming") / "Microsoft/Windows/Start Menu/Programs"
    )
    line = " ".join([f'"{command[0].replace("%", "%%")}"', *command[1:]])
    start = f"{line} || pause" if clicked else f'start "EP Bridge" /min {line}'
    # cmd reads a script in the console's code page, and a user's name may have accents.
    script = f"@echo off\r\nchcp 65001 >nul\r\ntitle EP Bridge\r\n{start}\r\n"
    folder = programs if clicked else programs / "Startup"
    return Launcher(folder, "EP Bridge.cmd", script.encode(), clicked)


def _macos(command: list[str], clicked: bool) -> Launcher:
    if clicked:
        script = f"#!/bin/sh\nexec {shlex.join(command)}\n"
        return Launcher(
            Path.home() / "Applications", "EP Bridge.command", os.fsencode(script), True
        )
    agent = plistlib.dumps({"Label": "epbridge", "ProgramArguments": command, "RunAtLoad": True})
    return Launcher(Path.home() / "Library/LaunchAgents", "epbridge.plist", agent, False)


def _freedesktop(command: list[str], clicked: bool) -> Launcher:
    # A window must outlive a refusal, and the session's log must not get the pairing code.
    script = '"$@" || read -r line' if clicked else 'exec "$@" >/dev/null'
    entry = {
        "Type": "Application",
        "Name": "EP Bridge",
        "Exec": " ".join(map(_desktop_word, ["sh", "-c", script, "sh", *command])),
        "Icon": "applications-games",
        "Terminal": str(clicked).lower(),
        "Categories": "Game;RolePlaying;",
    }
    text = "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in entry.items())
    folder = (
        _from_environment("XDG_DATA_HOME", ".local/share") / "applications"
        if clicked
        else _from_environment("XDG_CONFIG_HOME", ".config") / "autostart"
    )
    return Launcher(folder, "epbridge.desktop", os.fsencode(text), clicked)


def _desktop_word(word: str) -> str:
    """A desktop entry's command is unescaped twice: as a string, then as quoted words."""
    if re.fullmatch(r"[\w./-]+", word):
        return word
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", word)
    return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'
