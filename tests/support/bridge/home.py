"""A home folder of a test's own, so that nothing is installed or registered on the real machine."""

import json
import sys

# Imported now because it picks its platform on import, and tests later pretend to be on another.
import platformdirs  # noqa: F401

FOLDERS = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR", "LOCALAPPDATA", "APPDATA")


def move_home(folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder))
    for variable in (*FOLDERS, "FOUNDRY_VTT_DATA_PATH"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(sys, "platform", "linux")
    return folder


def foundry(root, moved_to=None):
    (root / "Data/worlds").mkdir(parents=True)
    (root / "Config").mkdir()
    (root / "Config/options.json").write_text(json.dumps({"dataPath": str(moved_to or root)}))
    return root


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
