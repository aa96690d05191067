"""`epbridge trial`, up to where it starts a browser. The rest is in tests/browser/trial."""

import getpass
import subprocess
import tomllib

import pytest

from ep_bridge.cli.commands import trial
from ep_bridge.trial import run
from ep_bridge.trial.report import Result
from support.bridge.command import epbridge
from support.examples.option import ROOT


@pytest.fixture(autouse=True)
def begun(tmp_path, monkeypatch):
    """The trials that would have been run. Each passes one step."""
    begun = []

    def note(chosen, report, announce):
        begun.append(chosen)
        report.results.append(Result("load", "passed"))

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv(trial.PASSWORD_VARIABLE, raising=False)
    monkeypatch.setattr(run, "run_trial", note)
    return begun


@pytest.mark.parametrize(
    ("typed", "root"),
    [
        ("localhost:30000", "http://localhost:30000/"),
        (" HTTP://LocalHost:30000/game ", "http://localhost:30000/"),
        ("https://example.org/vtt/join?a=1#b", "https://example.org/vtt/"),
        ("[::1]:30000/setup/", "http://[::1]:30000/"),
    ],
)
def test_any_of_foundrys_addresses_leads_to_its_root(begun, tmp_path, typed, root):
    ran = epbridge("trial", typed)

    assert (ran.status, begun[0].address) == (0, root)
    (report,) = tmp_path.glob("epbridge-trial-*.zip")
    assert str(report) in ran.out


@pytest.mark.parametrize(
    "typed",
    ["", "my foundry", "file:///etc", "ws://a:1", "a:port", "a:99999", "http://[", "gm:hunter2@a"],
)
def test_what_is_no_address_is_refused_and_not_repeated(begun, typed):
    complaint = epbridge("trial", typed).complaint

    assert "not a Foundry’s address" in complaint and "hunter2" not in complaint
    assert begun == []


@pytest.mark.parametrize("output", ["kept.zip", "none/report.zip", "."])
def test_a_report_replaces_no_file_and_its_place_is_checked_first(begun, tmp_path, output):
    (tmp_path / "kept.zip").write_text("kept")

    assert "--output" in epbridge("trial", "localhost", "--output", output).complaint
    assert (begun, (tmp_path / "kept.zip").read_text()) == ([], "kept")


def test_ctrl_c_leaves_no_empty_report(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(run, "run_trial", interrupt)

    assert epbridge("trial", "localhost").status == 130
    assert list(tmp_path.iterdir()) == []


def test_a_terminal_asks_for_the_password_unless_the_variable_has_it(begun, monkeypatch):
    monkeypatch.setattr(trial, "_is_interactive", lambda: True)
    monkeypatch.setattr(getpass, "getpass", lambda prompt: f"typed at {prompt}")
    epbridge("trial", "localhost", "--user", "Zoé", "--output", "1.zip")
    monkeypatch.setenv(trial.PASSWORD_VARIABLE, "")
    epbridge("trial", "localhost", "--output", "2.zip")

    assert begun[0].password.startswith("typed at Password of Zoé")
    assert begun[1].password == ""


@pytest.mark.parametrize(("answer", "installs"), [(None, 0), ("", 0), ("n", 0), ("Oui", 1)])
def test_playwright_is_installed_only_if_the_user_agrees(begun, monkeypatch, answer, installs):
    commands = []
    monkeypatch.setenv(trial.PASSWORD_VARIABLE, "")
    monkeypatch.setattr(trial, "find_spec", lambda _: bool(commands))
    monkeypatch.setattr(trial, "_is_interactive", lambda: answer is not None)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    monkeypatch.setattr(subprocess, "call", commands.append)

    ran = epbridge("trial", "localhost")

    assert [command[-2:] for command in commands] == [["install", trial.PLAYWRIGHT]] * installs
    assert len(begun) == installs
    assert ("-m pip install" in ran.err) == (not installs)


def test_the_playwright_that_it_installs_is_the_one_that_is_tested():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]

    assert trial.PLAYWRIGHT in project["optional-dependencies"]["dev"]
