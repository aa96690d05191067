"""The folder that holds the journal, the pairing code and the log, and the lock on it."""

import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import ReadWriteLock, Timeout
from platformdirs import user_data_path

from ep_bridge.journal.database import refusal_to_start
from ep_bridge.journal.journal import JOURNAL_FILE
from ep_rules.phrases import Phrase, Refusal, say

from .app_data import local_app_data, private_copies
from .pairing import PAIRING_FILE

LOCK_FILE = "lock"
_NAME = "epbridge"


def data_folder(chosen: Path | None) -> Path:
    """The folder given with `--data-dir`, or else the platform's usual one."""
    return chosen or _left_in_app_data() or _usual_folder()


def _usual_folder() -> Path:
    if sys.platform == "win32":
        # Not in AppData, for the reason in `app_data`; nor in `.epbridge`, which start.py empties.
        return Path.home() / ".epbridge-data"
    return user_data_path(_NAME, appauthor=False)


def _left_in_app_data() -> Path | None:
    """The folder that version 0.1.0 used on Windows, until it has been moved.

    Each Python from the Store may have its own. The one that was played on last is taken.
    """
    if sys.platform != "win32" or _usual_folder().exists():
        return None
    folders = [local_app_data() / _NAME, *private_copies(_NAME)]
    return max(filter(_last_written, folders), key=_last_written, default=None)


def _last_written(folder: Path) -> float:
    """When the journal or the pairing was last written, or 0 if the folder has neither."""
    try:
        files = [*folder.glob(f"{JOURNAL_FILE}*"), *folder.glob(PAIRING_FILE)]
        return max((file.stat().st_mtime for file in files), default=0)
    except OSError:
        return 0


def move_out_of_app_data() -> Phrase | None:
    """Copies version 0.1.0's folder to the usual place, and keeps the original as a backup.

    If a bridge is using it, or the copy fails, it stays in use until the next try. Returns
    what to tell the user, who must not uninstall the Python that holds their only journal.
    """
    if (old := _left_in_app_data()) is None:
        return None
    new = _usual_folder()
    unfinished = new.with_name(f"{new.name}.part")
    with suppress(Refusal, OSError):
        with locked(old):
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir(mode=0o700)
            without_lock = shutil.ignore_patterns(f"{LOCK_FILE}*")
            shutil.copytree(old, unfinished, ignore=without_lock, dirs_exist_ok=True)
            unfinished.rename(new)
        old.rename(old.with_name(f"{_NAME}-backup"))
    if new.exists():
        return say("cli.serve.moved", old=str(old), new=str(new))
    return say("cli.serve.not_moved", old=str(old), new=str(new))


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
