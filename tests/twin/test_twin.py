"""The bridge agrees with the slow twin, and the twin notices bugs planted in the bridge."""

import ast
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest
from structlog.testing import capture_logs

from ep_bridge.play import requests
from ep_rules.systems import EclipsePhaseAction, MoonlightAction
from support.bridge.relay import act
from support.suite import sweep
from twin.games import GAMES
from twin.sabotage import SABOTAGES
from twin.sequences import SeededHost, play_seed, replay, shrink

SEQUENCES = sweep(35, 200)
# More are played for as long as some action has not been.
MOST_SEQUENCES = 300
CLICKS = {"act", "edit", "undo", "restore", "amend", "confirm", "blind", "secret"}
ECLIPSE_PHASE_ONLY = {"answer", "revised with another"}
REGISTERED = {"eclipse-phase": EclipsePhaseAction, "moonlight": MoonlightAction}
# Each registered action that the sequences do not play, with the reason.
NOT_PLAYED = {}
HERE = Path(__file__).parent
# These drive the bridge. Every other file here is the twin.
DRIVERS = {"games", "ids", "sabotage", "sequences", "test_twin"}
MODULES = [path.relative_to(HERE).with_suffix("") for path in sorted(HERE.rglob("*.py"))]


@pytest.fixture
def host(tmp_path):
    # Thousands of log lines would bury a failure's report.
    with capture_logs(), SeededHost(tmp_path / "journal.sqlite3") as running:
        yield running


@pytest.mark.parametrize("game", GAMES)
def test_every_action_is_played_and_every_value_is_the_twins_after_every_step(host, game):
    registered = {action.__struct_config__.tag for action in get_args(REGISTERED[game])}
    counts = Counter()
    for seed in range(MOST_SEQUENCES):
        if seed >= SEQUENCES and counts.keys() >= registered - NOT_PLAYED.keys():
            break
        sequence, problem = play_seed(host, game, seed)
        assert problem is None, f"seed {seed}:\n{shrink(host, game, sequence.steps)}"
        counts += sequence.counts

    assert registered - counts.keys() == registered & NOT_PLAYED.keys(), (
        "Add each new action to a theme in tests/twin/games/, or to NOT_PLAYED."
    )
    assert counts.keys() >= CLICKS | (ECLIPSE_PHASE_ONLY if game == "eclipse-phase" else set())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("sabotage", "last_click", "steps"),
    [("undo does nothing", "undo", 2), ("effect applied twice", "act", 1)],
)
def test_a_planted_bug_is_found_and_shrunk(host, monkeypatch, game, sabotage, last_click, steps):
    SABOTAGES[sabotage](monkeypatch.setattr)

    played = (play_seed(host, game, seed) for seed in range(SEQUENCES))
    reports = (shrink(host, game, each.steps).splitlines() for each, problem in played if problem)
    *clicks, problem = next(report for report in reports if len(report) == steps + 1)

    assert f'"click": {{"type": "{last_click}"' in clicks[-1]
    assert ", and should be " in problem


def test_a_gift_that_outlives_the_one_before_it_is_found_by_the_count_of_items(host, monkeypatch):
    monkeypatch.setattr(requests, "next_knock_on", lambda *_: None)
    gifts = [("ana", "bob"), ("bob", "cy")]
    clicks = [
        act({"type": "ep.give", "item": "doses"}, one, targets=[other]) for one, other in gifts
    ]
    clicks.append({"type": "undo", "card": 0})
    steps = [{"n": n, "click": click, "dice": 0} for n, click in enumerate(clicks)]

    _, problem = replay(host, "eclipse-phase", steps)

    assert problem.startswith("the stock is ")


@pytest.mark.parametrize("name", [str(each) for each in MODULES if each.parts[0] not in DRIVERS])
def test_the_twin_imports_nothing_of_the_product(name):
    tree = ast.parse((HERE / f"{name}.py").read_text("utf-8"))
    nodes = list(ast.walk(tree))
    froms = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    imported = [f"{node.module}.{each.name}" for node in froms for each in node.names]
    imported += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]

    assert DRIVERS.isdisjoint(step for each in imported for step in each.split("."))
    assert {each.partition(".")[0] for each in imported} <= {
        "twin",
        "copy",
        "dataclasses",
        "hashlib",
        "math",
        "typing",
    }
