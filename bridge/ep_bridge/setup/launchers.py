"""Files that start the bridge: an icon to double-click ("launcher"), or at login ("autostart").

Nothing is registered with the system, so deleting the file is enough to remove one.
"""

import os
import plistlib
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from platformdirs import user_desktop_path

from ep_bridge.server.app_data import refuse_if_redirected
from ep_protocol.limits import HIGHEST_PORT
from ep_rules.phrases import Refusal

Kind = Literal["launcher", "autostart"]
KINDS: tuple[Kind, ...] = ("launcher", "autostart")


def desktop() -> Path | None:
    folder = user_desktop_path()
    return folder if folder.is_dir() and folder != Path.home() else None


@dataclass(frozen=True, slots=True)
class Launcher:
    """A file that starts the bridge. It goes in `folder`, and an icon also goes on the desktop."""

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
        # Only the desktop's copy is checked, if there is one: the user can start from it alone.
        first = self._paths()[0]
        try:
            refuse_if_redirected(first, first)
        except Refusal:
            self.remove()
            raise
        return self._paths()

    def remove(self) -> None:
        for path in self.present():
            path.unlink()


def launcher(kind: Kind, port: int | None = None) -> Launcher:
    # Python's full path, because the `epbridge` script may not be on the desktop's PATH.
    command = [sys.executable, "-P", "-m", "ep_bridge", "serve"]
    command += [] if port is None else ["--port", str(port)]
    make = {"win32": _windows, "darwin": _macos}.get(sys.platform, _freedesktop)
    return make(command, kind == "launcher")


def is_current(kind: Kind, path: Path) -> bool:
    """Whether the file is what this copy of EP Bridge would write, whichever port it names."""
    return _content(path) == launcher(kind, _port_in(path)).content


def chosen_port() -> int | None:
    """The port given to `epbridge install --port`, if any. It is stored only in the launchers."""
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
    # `chcp 65001` makes cmd read the script as UTF-8, since the path may have accents.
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
    # After a failure, the icon's window waits for Enter so that the error can be read. At login,
    # the output is discarded, because it has the pairing code and the desktop would log it.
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
    """Quotes one argument for a desktop entry's `Exec` line.

    It is escaped twice, because the line is read first as a string and then as quoted words.
    """
    if re.fullmatch(r"[\w./-]+", word):
        return word
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", word)
    return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'
