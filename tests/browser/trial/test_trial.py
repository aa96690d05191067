"""`epbridge trial`, as a user runs it, against a practice table that has a login page."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import threading
import zipfile
from base64 import b64encode
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ep_bridge import shipped
from ep_bridge.i18n import render
from ep_bridge.practice import Entrance
from ep_rules.phrases import say
from support.bridge.command import Ran
from support.bridge.process import reserved_port
from support.browser import chromium, firefox
from support.browser.game import SCREENSHOTS
from support.browser.table import running_table

PASSWORD = "correct horse 9"
HOST = "foundry.test"
USERS = [
    {"_id": "gm00000000000000", "name": "Gamemaster", "role": 4},
    {"_id": "assistant0000000", "name": "Assistant", "role": 3},
]
# Failing steps wait until the trial gives up, so those tests make it less patient.
HASTY = (
    "import sys; from ep_bridge.trial import seat; seat.WAIT_SECONDS = 15; "
    "from ep_bridge.cli.main import main; sys.exit(main())"
)
# Another module, which tells every secret that it can find, and covers the sheets' weapons.
CARELESS = """
Hooks.on("createChatMessage", () => {
  const code = game.settings.get("epbridge", "code");
  const told = `${location.href}?session=s3ss10n ${code} %s /home/zoe/data 203.0.113.9`;
  console.error(`modules/epbridge/ ${told} AB12-CD34-EF56-GH78-IJ90-KL12`);
  const style = "position: fixed; left: 0; bottom: 50px; width: 200px; height: 20px; z-index: 9999";
  const note = Object.assign(document.createElement("p"), { textContent: told, style });
  note.style.color = "#f0f";
  document.body.append(note);
});
document.head.insertAdjacentHTML("beforeend", "<style>.ep-weapon { pointer-events: none }</style>");
"""
# The colours in the corner of a picture where that module writes, in magenta, beyond its box.
CORNER = """async (png) => {
  const picture = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, picture.height - 100, 250, 100);
  return Array.from({ length: data.length / 4 }, (_, n) => [...data.slice(4 * n, 4 * n + 3)]);
}"""


@pytest.fixture
def foundry(generation, served_client, served_module):
    """Serves a new world, which is empty unless a test adds to it."""
    with ExitStack() as stack:

        def serve(world=(), entrance=None, **options):
            packages = {"system": shipped.HOST_SYSTEM, "modules": [served_module, shipped.DEMO]}
            opened = running_table(
                {"users": USERS, **dict(world)},
                generation=generation,
                client=served_client,
                entrance=entrance or Entrance(passwords={"Gamemaster": PASSWORD}),
                extra_hosts=[HOST],
                **packages | options,
            )
            return stack.enter_context(opened)

        yield serve


@pytest.fixture
def trial(tmp_path):
    """Runs the command in a process of its own, with the suite's Chromium, which stays offline."""
    browser = tmp_path / "chromium"
    line = shlex.join([chromium.executable(), *chromium.ARGS, "--no-sandbox"])
    browser.write_text(f'#!/bin/sh\nexec {line} "$@" --disable-gpu\n')
    browser.chmod(0o755)

    def run(address, *options, password=PASSWORD, lang="en", python=("-m", "ep_bridge")):
        command = ["trial", address, "--browser", browser, "--output", "report.zip", *options]
        variables = {"EPBRIDGE_FOUNDRY_PASSWORD": password, "EPBRIDGE_LANG": lang}
        ran = subprocess.run(
            [sys.executable, *python, *map(str, command)],
            cwd=tmp_path,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            check=False,
        )
        assert (tmp_path / "report.zip").exists() == (ran.stderr == ""), ran.stderr
        return Ran(ran.returncode, ran.stdout, ran.stderr)

    return run


def unpacked(tmp_path, name):
    """The report's files. Its pictures are also left in `screenshots/`."""
    with zipfile.ZipFile(tmp_path / "report.zip") as archive:
        archive.extractall(SCREENSHOTS / name)
        return {name: archive.read(name) for name in archive.namelist()}


def documents(table):
    world = table.world()
    kinds = ("actors", "scenes", "combats", "messages", "items", "journal", "folders", "macros")
    return {key: world[key] for key in kinds} | {
        "users": [user["name"] for user in world["users"]],
        "bridge": world["settings"].get("epbridge.bridge", ""),
    }


def test_a_trial_plays_every_step_and_leaves_the_world_empty(foundry, trial, tmp_path):
    table = foundry(route_prefix="vtt")
    before = documents(table)

    ran = trial(f"{table.url}join")

    assert (ran.status, ran.err) == (0, ""), ran.out
    files = unpacked(tmp_path, "trial")
    assert files["report.txt"].decode().count("\nok ") == ran.out.count("ok   ") == 12
    assert b"0 failed, 0 skipped" in files["self-test.txt"]
    assert b'"connected"' in files["bridge.log"]
    assert files["05-attack-player.png"].startswith(b"\x89PNG")
    assert documents(table) == before


@pytest.mark.long
@pytest.mark.parametrize("generation", [13])
def test_in_firefox_and_french_a_world_that_was_paired_gets_its_bridge_back(
    foundry, trial, tmp_path
):
    settings = {"epbridge.bridge": "0123456789abcdef", "epbridge.system": "moonlight"}
    table = foundry({"settings": settings}, Entrance())

    ran = trial(table.url, "--browser", firefox.offline(tmp_path), password="", lang="fr")

    assert (ran.status, ran.err) == (0, ""), ran.out
    assert "Toutes les étapes ont réussi" in ran.out
    files = unpacked(tmp_path, "trial-firefox")
    assert b"Firefox/" in files["report.txt"] and "05-attack-player.png" in files
    assert settings.items() <= table.world()["settings"].items()


@pytest.mark.long
@pytest.mark.parametrize("generation", [14])
def test_a_trial_goes_on_past_failures_and_its_report_keeps_secrets(
    foundry, trial, tmp_path, served_module, launched
):
    (careless := tmp_path / "careless").mkdir()
    (careless / "main.mjs").write_text(CARELESS % PASSWORD)
    manifest = {"id": "careless", "title": "Careless", "version": "1", "esmodules": ["main.mjs"]}
    (careless / "module.json").write_text(json.dumps(manifest))
    entrance = Entrance(passwords={"Gamemaster": PASSWORD})
    table = foundry(entrance=entrance, modules=[served_module, shipped.DEMO, careless])
    table.refuse(lambda write: write["type"] == "Actor" and "Token" in (write["parent"] or ""))

    ran = trial(table.url.replace("127.0.0.1", HOST), python=("-c", HASTY))

    assert ran.status == 1
    files = unpacked(tmp_path, "trial-failed")
    report = files["report.txt"].decode()
    assert "FAILED   The player shoots at a guard\n         The mouse cannot reach" in report
    assert "FAILED   The GM deals damage\n         bodies.damage: expected 3, found 0" in report
    assert "skipped  The GM undoes it\nok       Play resumes" in report
    assert "FAILED   The self-test passes\n         tokens." in report
    assert "FAILED   The module logs no error" in report
    texts = [ran.out, *(file.decode() for name, file in files.items() if name[-4:] != ".png")]
    told = [PASSWORD, HOST, "s3ss10n", "zoe", "203.0.113.9", "AB12", *entrance.sessions]
    assert [each for each in told for text in texts if each in text] == []
    assert "[…]/game[…] […] […] […]/data […] […]" in files["console.txt"].decode()
    with launched("chromium")[0].new_page() as page:
        colours = page.evaluate(CORNER, b64encode(files["04-roll-gm.png"]).decode())
    assert [0x44] * 3 in colours
    assert [(r, g, b) for r, g, b in colours if min(r, b) > g + 120] == []


def test_a_world_that_has_actors_is_left_untouched(foundry, trial):
    table = foundry({"actors": [{"name": "Vesper", "type": "marker"}]})
    before = table.world()

    assert "already has actors" in trial(table.url).complaint
    assert table.world() == before


@pytest.mark.long
@pytest.mark.parametrize("generation", [14])
@pytest.mark.parametrize(
    ("serving", "why"),
    [
        ({"entrance": Entrance("license")}, "licence"),
        ({"entrance": Entrance("setup")}, "setup"),
        ({"entrance": Entrance("auth")}, "no_world"),
        ({"modules": []}, "module_missing"),
        ({"modules": [], "disabled": [shipped.MODULE]}, "module_off"),
        (
            {"modules": [], "world": {"actors": [{"name": "V", "type": "epbridge.character"}]}},
            "has_actors",
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_foundry_that_is_not_ready_gets_one_sentence(foundry, trial, serving, why):
    complaint = trial(foundry(**serving).url, lang="fr").complaint

    assert complaint == render(say(f"refusal.trial_{why}"), "fr")


@pytest.mark.long
def test_each_wrong_login_is_explained(foundry, trial, generation):
    url = foundry().url

    assert "Wrong user or password" in (wrong := trial(url, password="hunter22").complaint)
    assert "hunter22" not in wrong
    unknown = "only Gamemaster, Assistant" if generation == 13 else "did not let “Nobody” in"
    assert unknown in trial(url, "--user", "Nobody").complaint
    assert "Gamemaster role" in trial(url, "--user", "Assistant", password="").complaint


@pytest.mark.long
@pytest.mark.parametrize(("generation", "user"), [(13, "Gamemaster"), (14, "Assistant")])
def test_a_gm_who_is_still_logged_in_is_asked_to_leave(foundry, trial, launched, user):
    table = foundry(entrance=Entrance())
    with launched("chromium")[0].new_page() as page:
        page.goto(table.url)
        page.evaluate("user => fetch('login', { headers: { 'X-Login': `user=${user}` } })", user)
        page.goto(f"{table.url}game")
        page.wait_for_selector("body[data-ready]", state="attached")

        assert f"“{user}” is logged in" in trial(table.url, password="").complaint


@pytest.mark.long
@pytest.mark.parametrize("generation", [14])
def test_a_module_of_another_version_is_named(foundry, trial, tmp_path, served_module):
    module = shutil.copytree(served_module, tmp_path / "epbridge")
    manifest = json.loads((module / "module.json").read_bytes()) | {"version": "0.0.1"}
    (module / "module.json").write_text(json.dumps(manifest))

    assert "version 0.0.1 of the module" in trial(foundry(modules=[module]).url).complaint


@pytest.mark.long
@pytest.mark.parametrize("generation", [14])
def test_a_wrong_address_is_explained_and_a_redirect_gets_no_password(foundry, trial):
    entrance = Entrance(passwords={"Gamemaster": PASSWORD})
    table = foundry(entrance=entrance, route_prefix="vtt")

    class Redirect(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(302)
            self.send_header("Location", table.url.replace("127.0.0.1", HOST))
            self.end_headers()

    with reserved_port() as closed:
        assert "cannot open" in trial(f"127.0.0.1:{closed}").complaint
    assert "not as Foundry does" in trial(table.url.removesuffix("vtt/")).complaint
    with ThreadingHTTPServer(("127.0.0.1", 0), Redirect) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        complaint = trial(f"127.0.0.1:{other.server_port}").complaint
        other.shutdown()
    assert f"leads to http://{HOST}" in complaint
    assert entrance.sessions == {}


@pytest.mark.long
def test_a_busy_port_and_a_missing_browser_are_named(trial, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        address = f"127.0.0.1:{port}"

        assert f"Port {port} is already in use" in trial(address, "--port", port).complaint
        assert "No browser could be" in trial(address, "--browser", tmp_path / "none").complaint
