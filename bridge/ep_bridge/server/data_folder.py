"""The folder that holds the journal, the pairing code and the log, and the lock on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout
from platformdirs import user_data_path

from ep_bridge.journal.database import refusal_to_start
from ep_rules.phrases import Refusal

LOCK_FILE = "lock"


def data_folder(chosen: Path | None) -> Path:
    """The folder given with `--data-dir`, or else the platform's usual one."""
    return chosen or user_data_path("epbridge", appauthor=False)


@contextmanager
def locked(folder: Path, busy: str = "folder_in_use") -> Iterator[None]:
    """Creates the folder and keeps other processes out of it, or refuses with the code `busy`.

    Two bridges on one folder would each let a tab write to the same world. The system frees the
    lock if the process is killed. It is a `ReadWriteLock` because that is an SQLite lock, the kind
    that version 0.1.0 takes, so each version sees when the other is running.
    """
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = ReadWriteLock(folder / LOCK_FILE, blocking=False, is_singleton=False)
            stack.enter_context(closing(lock)).acquire_write()
        except Timeout:
            raise Refusal(busy, path=str(folder)) from None
        except (OSError, sqlite3.Error) as error:
            raise refusal_to_start(error, folder) from None
        yield


def in_use(folder: Path) -> bool:
    """Whether a bridge is running on the folder. A missing folder is not created."""
    try:
        if (folder / LOCK_FILE).exists():
            with locked(folder):
                pass
    except Refusal as refusal:
        return refusal.code == "folder_in_use"
    except OSError:
        return False
    return False
