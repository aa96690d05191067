"""`epbridge install`, in a temporary home."""

import json
import os
import sys
import zipfile
from pathlib import Path

import pytest

from ep_bridge import shipped
from support.bridge.command import epbridge
from support.bridge.home import contents, foundry, move_home


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    return move_home(tmp_path, monkeypatch)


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

    assert epbridge("install").out.startswith("The module is up to date")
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

    complaint = epbridge("install").complaint

    assert "--foundry-data" in complaint and "--zip" in complaint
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


def test_the_folder_that_foundry_is_told_to_use_comes_first(home, monkeypatch):
    usual = foundry(home / "FoundryVTT")
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(foundry(home / "served")))

    epbridge("install")

    assert installed_in(home / "served") and not installed_in(usual)


def test_a_restart_is_asked_for_only_when_the_files_have_changed(home):
    data = foundry(home / "FoundryVTT") / "Data"
    epbridge("install")
    assert "Restart" not in epbridge("install", "--autostart").out

    (data / "modules/epbridge/module/main.mjs").unlink()

    assert "Restart Foundry" in epbridge("install").out


def test_what_is_left_to_do_is_printed_last(home):
    foundry(home / "FoundryVTT")

    assert epbridge("install", "--launcher").out.split("\n\n")[-1].startswith("Next:")


def test_an_update_names_both_versions_and_leaves_worlds_and_config_as_they_were(home):
    root = foundry(home / "FoundryVTT")
    (root / "Data/worlds/world.json").write_text("{}")
    theirs = contents(root)
    epbridge("install")
    fresh = contents(root)
    (root / "Data/modules/epbridge/module.json").write_text('{"version": "0.0.3"}')

    assert f"0.0.3 with {shipped.version()}" in epbridge("install").out
    assert contents(root) == fresh
    assert theirs.items() < fresh.items()


def test_a_newer_module_is_left_alone_and_the_bridge_is_named_as_the_one_to_update(home):
    root = foundry(home / "FoundryVTT")
    epbridge("install")
    (root / "Data/modules/epbridge/module.json").write_text('{"version": "99.0.0"}')
    before = contents(root)

    assert "Update the bridge" in epbridge("install", "--autostart").complaint
    assert contents(root) == before


def test_an_update_that_cannot_be_put_in_place_leaves_the_old_version(home, monkeypatch):
    root = foundry(home / "FoundryVTT")
    epbridge("install")
    (root / "Data/modules/epbridge/old.mjs").write_text("old")
    before, rename = contents(root), Path.rename

    def busy(path, target):
        if path.name == "new":
            raise PermissionError(13, "In use", str(target))
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", busy)

    assert "In use" in epbridge("install").complaint
    assert contents(root) == before


@pytest.mark.parametrize(("kind", "name"), [("module", "epbridge"), ("system", "epbridge-host")])
def test_a_zip_holds_what_is_installed_and_all_that_its_manifest_names(home, kind, name):
    root = foundry(home / "FoundryVTT")
    written = epbridge("install", "--zip", "~/out", "--json").json["zip"]
    assert not installed_in(root)
    epbridge("install")

    path = home / f"out/{name}-{shipped.version()}.zip"
    with zipfile.ZipFile(path) as archive:
        files = {each: archive.read(each) for each in archive.namelist()}
    manifest = json.loads(files[f"{kind}.json"])
    named = [*manifest.get("esmodules", []), *manifest.get("styles", []), manifest["license"]]

    assert str(path) in written
    assert files == contents(root / f"Data/{kind}s/{name}")
    assert {*named, *(language["path"] for language in manifest["languages"])} < files.keys()
    assert (manifest["id"], manifest["compatibility"]) == (name, {"minimum": "13"})


def test_the_host_names_no_package_that_foundry_could_not_look_up(home):
    """Some builds of Foundry 14 then cannot create a world."""
    data = foundry(home / "FoundryVTT") / "Data"
    epbridge("install")
    epbridge("install", "--zip", home / "zips")

    for folder in (data / "systems/epbridge-host", home / "zips"):
        assert "relationships" not in json.loads((folder / "system.json").read_bytes())


def test_packages_are_never_staged_in_a_private_folder(home, monkeypatch):
    """On Windows, they would stay private when moved out of it."""
    foundry(home / "FoundryVTT")
    modes, mkdir = set(), os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: (modes.add(mode), mkdir(path, mode)))

    assert epbridge("install").status == 0
    assert modes == {0o777}


def test_a_release_names_its_addresses_and_is_the_same_each_time(home):
    for folder in ("a", "b"):
        epbridge("install", "--zip", home / folder, "--url", "https://example.org/ep/")

    for name in ("module.json", "system.json"):
        manifest = json.loads((home / "a" / name).read_bytes())
        assert manifest["manifest"] == f"https://example.org/ep/{name}"
        download = manifest["download"].removeprefix("https://example.org/ep/")
        with zipfile.ZipFile(home / "a" / download) as archive:
            assert json.loads(archive.read(name)) == manifest
    (module,) = manifest["relationships"]["recommends"]
    assert (module["id"], module["manifest"]) == ("epbridge", "https://example.org/ep/module.json")
    assert contents(home / "a") == contents(home / "b")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("--url https://example.org", "needs --zip"),
        ("--zip ~/out --url example.org", "not a folder’s web address"),
        ("--zip ~/file", "Cannot write to"),
    ],
)
def test_a_release_that_cannot_be_made_gets_one_sentence(home, line, why):
    (home / "file").touch()

    assert why in epbridge("install", *line.split()).complaint
