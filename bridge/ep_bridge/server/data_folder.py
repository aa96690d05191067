"""The bridge's data folder, which one process uses at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from ep_bridge.journal.database import refusal_to_start
from ep_rules.phrases import Refusal

_LOCK = "lock"


def data_folder(chosen: Path | None) -> Path:
    return chosen or user_data_path("epbridge", appauthor=False)


@contextmanager
def claimed(folder: Path, busy: str = "folder_in_use") -> Iterator[None]:
    """Two bridges on one folder would grant two leases. SQLite's lock dies with its process."""
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = stack.enter_context(closing(sqlite3.connect(folder / _LOCK, timeout=0)))
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Refusal(busy, path=str(folder)) from None
            raise refusal_to_start(error, folder) from None
        yield


def in_use(folder: Path) -> bool:
    """Whether a bridge is running on it. Asking creates nothing."""
    try:
        if (folder / _LOCK).exists():
            with claimed(folder):
                pass
    except Refusal as refusal:
        return refusal.code == "folder_in_use"
    except OSError:
        return False
    return False
