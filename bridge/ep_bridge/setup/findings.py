"""The checks that `epbridge doctor` makes. They only read: nothing is repaired or created."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ep_bridge import shipped
from ep_bridge.journal.journal import JOURNAL_FILE, read_journal
from ep_bridge.server.pairing import PAIRING_FILE, load_pairing
from ep_rules.phrases import Phrase, Refusal, say

from .foundry_data import find_foundry_data
from .launchers import KINDS, is_current, launcher
from .packages import PACKAGES, Package, compare_to_bridge
from .port import Listener, listener_on, spare_port


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of one check.

    Its sentences in the language files are `finding.<topic>.<state>.found` and, unless the status
    is ok, `finding.<topic>.<state>.fix`.
    """

    check: str
    status: Literal["ok", "warning", "problem"]
    state: str
    slots: dict[str, str | int]

    @property
    def found(self) -> Phrase:
        return say(f"finding.{self._topic}.{self.state}.found", **self.slots)

    @property
    def fix(self) -> Phrase | None:
        if self.status == "ok":
            return None
        return say(f"finding.{self._topic}.{self.state}.fix", **self.slots)

    @property
    def _topic(self) -> str:
        """The check's name, except for checks that share their sentences."""
        shared = {"module": "package", "system": "package", "autostart": "launcher"}
        return shared.get(self.check, self.check)


def examine(foundry_data: Path | None, folder: Path, port: int) -> Iterator[Finding]:
    yield from _foundry(foundry_data)
    yield _bridge_folder(folder)
    pairing, code = _pairing(folder)
    yield pairing
    yield _journal(folder / JOURNAL_FILE)
    yield _port(port, listener_on(port, code))
    yield from _launchers()


def _foundry(named: Path | None) -> Iterator[Finding]:
    try:
        data = find_foundry_data(named)
    except Refusal as refusal:
        path = str(refusal.phrase.slots["path"])
        state = "moved" if refusal.code == "foundry_moved" else "wrong"
        yield Finding("foundry", "problem", state, {"path": path})
    except OSError as error:
        yield Finding("foundry", "problem", "locked", {"path": str(error.filename)})
    else:
        if data is None:
            yield Finding("foundry", "warning", "absent", {})
            return
        if _is_writable(data / "modules") and _is_writable(data / "systems"):
            yield Finding("foundry", "ok", "usable", {"path": str(data)})
        else:
            yield Finding("foundry", "problem", "locked", {"path": str(data)})
        install = f'epbridge install --foundry-data "{named}"' if named else "epbridge install"
        yield from (_package(package, data, install) for package in PACKAGES)


def _is_writable(folder: Path) -> bool:
    """Whether files can be written in the folder or, if it is missing, it can be created."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    return os.access(nearest, os.W_OK | os.X_OK) and nearest.is_dir()


def _package(package: Package, data: Path, install: str) -> Finding:
    version = package.version_in(data)
    state: str = "missing" if version is None else compare_to_bridge(version)
    if state == "same" and not package.is_intact_in(data):
        state = "altered"
    slots: dict[str, str | int] = {"version": version or "", "own": shipped.version()}
    status: Literal["ok", "problem"] = "ok" if state == "same" else "problem"
    return Finding(package.kind, status, state, slots | {"install": install})


def _bridge_folder(folder: Path) -> Finding:
    if _is_writable(folder):
        return Finding("data_dir", "ok", "usable", {"path": str(folder)})
    return Finding("data_dir", "problem", "locked", {"path": str(folder)})


def _pairing(folder: Path) -> tuple[Finding, str | None]:
    path = folder / PAIRING_FILE
    slots: dict[str, str | int] = {"path": str(path)}
    if not os.path.lexists(path):
        return Finding("pairing", "ok", "none", slots), None
    try:
        # `stat` comes first because it fails on a broken link, which `load_pairing` would replace.
        mode = path.stat().st_mode
        code = load_pairing(folder).code
    except (Refusal, OSError):
        return Finding("pairing", "problem", "damaged", slots), None
    if os.name == "posix" and mode & 0o077:
        return Finding("pairing", "warning", "exposed", slots), code
    return Finding("pairing", "ok", "sound", slots), code


def _journal(path: Path) -> Finding:
    slots: dict[str, str | int] = {"path": str(path)}
    if os.path.lexists(path) and not os.access(path, os.R_OK | os.W_OK):
        return Finding("journal", "problem", "locked", slots)
    try:
        with read_journal(path) as journal:
            return Finding("journal", "ok", "sound", {"count": journal.check()})
    except Refusal as refusal:
        if refusal.code == "no_journal":
            return Finding("journal", "ok", "none", slots)
        if refusal.code == "journal_damaged":
            detail = " ".join(str(refusal.phrase.slots["detail"]).split())
            return Finding("journal", "problem", "damaged", slots | {"detail": detail})
        state = "newer" if refusal.code == "journal_newer" else "locked"
        return Finding("journal", "problem", state, slots)
    except OSError:
        return Finding("journal", "problem", "locked", slots)


def _port(port: int, listener: Listener) -> Finding:
    state = compare_to_bridge(listener.version) if listener.state == "ours" else listener.state
    slots: dict[str, str | int] = {"port": port, "version": listener.version}
    status: Literal["ok", "problem"] = "ok" if state in ("free", "same") else "problem"
    if state in ("stranger", "forbidden"):
        slots["other"] = spare_port(port)
    return Finding("port", status, state, slots | {"own": shipped.version()})


def _launchers() -> Iterator[Finding]:
    for kind in KINDS:
        if paths := launcher(kind).present():
            stale = [path for path in paths if not is_current(kind, path)]
            slots: dict[str, str | int] = {"path": str((stale or paths)[0]), "kind": kind}
            yield Finding(
                kind, "warning" if stale else "ok", "stale" if stale else "current", slots
            )
