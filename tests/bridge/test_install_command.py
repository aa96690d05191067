"""`epbridge install`, in a temporary home."""

import json
import sys

import pytest

from support.command import epbridge


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, english):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.delenv("LOCALAPPDATA", raising=False)
    monkeypatch.setattr(sys, "platform", "linux")
    return tmp_path


def foundry(root, moved_to=None):
    (root / "Data/worlds").mkdir(parents=True)
    (root / "Config").mkdir()
    (root / "Config/options.json").write_text(json.dumps({"dataPath": str(moved_to or root)}))
    return root


def installed_in(root):
    manifests = ("modules/epbridge/module.json", "systems/epbridge-host/system.json")
    return all((root / "Data" / manifest).is_file() for manifest in manifests)


@pytest.mark.parametrize(
    ("platform", "folder", "variable"),
    [
        ("linux", ".local/share", None),
        ("linux", ".", None),
        ("linux", "xdg", "XDG_DATA_HOME"),
        ("darwin", "Library/Application Support", None),
        ("win32", "AppData/Local", None),
        ("win32", "Données", "LOCALAPPDATA"),
    ],
)
def test_the_usual_folder_of_each_platform_is_found(home, monkeypatch, platform, folder, variable):
    root = foundry(home / folder / "FoundryVTT")
    monkeypatch.setattr(sys, "platform", platform)
    if variable:
        monkeypatch.setenv(variable, str(home / folder))

    assert epbridge("install", "--json").json["module"] == str(root / "Data/modules/epbridge")
    assert installed_in(root)


def test_relocated_data_is_followed(home):
    usual = foundry(home / "FoundryVTT", moved_to=foundry(home / "disk"))

    assert "epbridge serve" in epbridge("install").out
    assert installed_in(home / "disk") and not installed_in(usual)


@pytest.mark.parametrize("path", ["unplugged", "~nobody-of-that-name/data"])
def test_relocated_data_that_is_missing_is_reported(home, path):
    foundry(home / "FoundryVTT", moved_to=path)

    assert path in epbridge("install").complaint


@pytest.mark.parametrize("named", ["~/mine", "~/mine/Data"])
def test_either_the_root_or_its_data_folder_may_be_named(home, named):
    root = foundry(home / "mine")

    assert epbridge("install", "--foundry-data", named).status == 0
    assert installed_in(root)


def test_installing_again_replaces_our_files_and_no_others(home):
    data = foundry(home / "FoundryVTT") / "Data"
    epbridge("install")
    stale, others = data / "modules/epbridge/old.mjs", [data / "worlds/w", data / "modules/theirs"]
    for path in (stale, *others):
        path.write_text("kept")

    assert epbridge("install").status == 0
    assert not stale.exists()
    assert [path.read_text() for path in others] == ["kept", "kept"]
    assert sorted(path.name for path in (data / "modules").iterdir()) == ["epbridge", "theirs"]


def test_a_linked_module_is_replaced_without_touching_what_it_points_to(home):
    root, work = foundry(home / "FoundryVTT"), home / "work"
    (work / "notes").mkdir(parents=True)
    (root / "Data/modules").mkdir()
    (root / "Data/modules/epbridge").symlink_to(work)

    epbridge("install")

    assert installed_in(root)
    assert list(work.iterdir()) == [work / "notes"]


def test_with_no_foundry_the_option_is_suggested(home, monkeypatch):
    # Linux also has a folder outside the home, which a test must not write to.
    monkeypatch.setattr(sys, "platform", "darwin")

    assert "--foundry-data" in epbridge("install").complaint
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("named", "why"),
    [
        ("~/none", "There is no folder"),
        ("~nobody-of-that-name", "There is no folder"),
        ("~", "not Foundry’s data folder"),
        ("~/blocked", "Cannot write to"),
    ],
)
def test_a_wrong_folder_gets_one_sentence(home, named, why):
    (foundry(home / "blocked") / "Data/modules").touch()

    assert why in epbridge("install", "--foundry-data", named).complaint
