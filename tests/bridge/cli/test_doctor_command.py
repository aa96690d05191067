"""`epbridge doctor`, in a temporary home and on ports that each test opens itself."""

import asyncio
import json
import shutil
import socket
import sqlite3
import sys
from contextlib import closing

import pytest
from websockets.asyncio.server import serve

from ep_bridge import shipped
from ep_bridge.i18n import translate
from ep_bridge.journal.journal import open_journal
from ep_bridge.server.pairing import load_pairing
from support.bridge.command import epbridge
from support.bridge.home import contents, foundry, move_home
from support.bridge.process import PATIENCE_SECONDS, BridgeProcess


def data_in(home):
    """Every file, except the index and empty log that SQLite leaves beside a database it reads."""
    files = contents(home).items()
    return {name: content for name, content in files if content and not name.endswith("-shm")}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A sound install, whose bridge has run and stopped."""
    move_home(tmp_path, monkeypatch)
    # On a busy machine, the doctor's usual timeout could take a slow bridge for another program.
    monkeypatch.setattr("ep_bridge.setup.port.TIMEOUT_SECONDS", PATIENCE_SECONDS)
    foundry(tmp_path / "FoundryVTT")
    epbridge("install")
    (tmp_path / "bridge").mkdir()
    load_pairing(tmp_path / "bridge")
    with open_journal(tmp_path / "bridge/journal.sqlite3"):
        return tmp_path


def doctor(*options, port=0):
    """It checks port 0 by default, which is always free, and never a real bridge's."""
    return epbridge("doctor", "--data-dir", "~/bridge", "--port", port, *options)


def faults(*options, port=0):
    """Each check that is not ok, with what it found and its fix."""
    ran = doctor("--json", *options, port=port)
    result = json.loads(ran.out)
    problems = [each for each in result["checks"] if each["status"] == "problem"]
    assert (ran.status, result["ok"]) == ((1, False) if problems else (0, True))
    unwell = (each for each in result["checks"] if each["status"] != "ok")
    return {each["check"]: f"{each['found']} → {each['fix']}" for each in unwell}


def test_a_sound_install_passes_and_no_data_is_touched(home, monkeypatch):
    before = data_in(home)

    checks = {each["check"]: each["state"] for each in doctor("--json").json["checks"]}

    assert checks == {
        "foundry": "usable",
        "module": "same",
        "system": "same",
        "data_dir": "usable",
        "pairing": "sound",
        "journal": "sound",
        "port": "free",
    }
    assert "No problem found" in doctor().out
    monkeypatch.setenv("EPBRIDGE_LANG", "fr")
    assert "Aucun problème" in doctor().out
    assert data_in(home) == before


def test_before_the_first_run_nothing_is_wrong_and_nothing_is_created(home):
    shutil.rmtree(home / "bridge")

    assert faults() == {}
    assert not (home / "bridge").exists()


def write(text):
    return lambda path: path.write_text(text)


def replace_with_file(path):
    shutil.rmtree(path)
    path.touch()


def stamp_newer(path):
    with closing(sqlite3.connect(path)) as journal:
        journal.execute("PRAGMA user_version = 999")


def scribble(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:4096] + b"\xff" * 4096 + whole[8192:])


MODULE = "FoundryVTT/Data/modules/epbridge"


@pytest.mark.parametrize(
    ("path", "harm", "check", "said"),
    [
        (MODULE, shutil.rmtree, "module", "not installed → run epbridge install"),
        (f"{MODULE}/module.json", write("["), "module", "not installed"),
        (f"{MODULE}/module.json", write('{"version": "0.0.9"}'), "module", "with epbridge install"),
        (f"{MODULE}/module.json", write('{"version": "10.0.0"}'), "module", "update the bridge"),
        (f"{MODULE}/module/main.mjs", write(""), "module", "missing or changed"),
        ("FoundryVTT/Data/systems", shutil.rmtree, "system", "not installed"),
        ("FoundryVTT/Config/options.json", write('{"dataPath": "usb"}'), "foundry", "plug in"),
        ("bridge", replace_with_file, "data_dir", "--data-dir"),
        ("bridge/pairing.json", write("{"), "pairing", "delete that file"),
        ("bridge/pairing.json", lambda path: path.chmod(0o644), "pairing", "chmod 600"),
        ("bridge/journal.sqlite3", write("not a database" * 20), "journal", "no character is lost"),
        ("bridge/journal.sqlite3", scribble, "journal", "damaged"),
        ("bridge/journal.sqlite3", stamp_newer, "journal", "update the bridge"),
    ],
)
def test_each_fault_is_found_alone_and_has_its_fix(home, path, harm, check, said):
    harm(home / path)
    before = data_in(home)

    found = faults()

    assert list(found) == [check]
    assert said in found[check]
    assert "To fix it: " in doctor().out
    assert data_in(home) == before


def test_no_foundry_is_only_a_warning_but_a_wrong_folder_is_a_problem(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")

    assert "--zip" in faults()["foundry"]
    assert doctor().status == 0
    assert "User Data Path" in faults("--foundry-data", "~/none")["foundry"]
    assert doctor("--foundry-data", "~/none").status == 1


def test_a_launcher_for_another_copy_is_noticed(monkeypatch):
    epbridge("install", "--autostart", "--port", 31000)
    epbridge("install", "--launcher")
    assert faults() == {}

    monkeypatch.setattr(sys, "executable", "/elsewhere/python")

    assert "epbridge install --autostart" in faults()["autostart"]


def test_a_running_bridge_is_recognised_and_its_code_is_never_printed(home, monkeypatch):
    with BridgeProcess(home / "bridge") as bridge:
        ran = doctor(port=bridge.port)
        assert (ran.status, bridge.code in ran.out) == (0, False)
        assert f"running on {bridge.port}, version {shipped.version()}" in ran.out

        assert "another pairing code" in faults("--data-dir", "~/other", port=bridge.port)["port"]

        monkeypatch.setattr(shipped, "version", lambda: "99.0.0")
        assert "older than this one" in faults(port=bridge.port)["port"]

    (only_line,) = bridge.stderr().splitlines()
    assert only_line.endswith(translate("log.stopped"))


def test_the_doctor_checks_the_port_that_the_launcher_uses(home):
    with BridgeProcess(home / "bridge") as bridge:
        assert epbridge("install", "--launcher", "--port", bridge.port).status == 0

        assert f"running on {bridge.port}" in epbridge("doctor", "--data-dir", "~/bridge").out


@pytest.mark.asyncio
async def test_another_websocket_server_on_the_port_is_named_and_is_not_sent_the_code(home):
    heard = []

    async def listen(connection):
        heard.append(await connection.recv())

    async with serve(listen, "127.0.0.1", 0) as server:
        # The doctor blocks, and the server needs the event loop meanwhile.
        found = await asyncio.to_thread(faults, port=server.sockets[0].getsockname()[1])

    assert "another program" in found["port"]
    assert len(heard) == 1
    assert load_pairing(home / "bridge").code not in heard[0]


def test_a_program_that_never_answers_on_the_port_is_named(monkeypatch):
    monkeypatch.setattr("ep_bridge.setup.port.TIMEOUT_SECONDS", 0.1)

    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "another program" in faults(port=silent.getsockname()[1])["port"]
