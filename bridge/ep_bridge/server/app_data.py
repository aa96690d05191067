"""Windows's AppData folder, which the Microsoft Store's Python does not share with other programs.

Windows redirects files that this Python creates there to a private cache. Nothing else sees them,
and they are deleted when that Python is uninstalled.
"""

import os
from pathlib import Path

from ep_rules.phrases import Refusal

_PRIVATE_CACHE = "Packages/PythonSoftwareFoundation.Python.*/LocalCache"


def local_app_data() -> Path:
    return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local")


def private_copies(name: str) -> list[Path]:
    """What each Python from the Store has in place of this folder of `local_app_data()`."""
    return list(local_app_data().glob(f"{_PRIVATE_CACHE}/Local/{name}"))


def refuse_if_redirected(created: Path, meant: Path) -> None:
    """Refuses if something that was just created, on the way to writing `meant`, is in a cache."""
    if any(folder.match(_PRIVATE_CACHE) for folder in created.resolve().parents):
        raise Refusal("store_python", path=str(meant))
