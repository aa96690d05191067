"""The bridge agrees with the slow twin, and the twin notices when it should not."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from twin import eclipse_phase, moonlight
from twin.games import GAMES
from twin.machine import SeededHost, play_seed, shrink
from twin.sabotage import SABOTAGES

SEQUENCES = 200
CLICKS = {"act", "edit", "undo", "restore", "amend", "confirm"}
PLAYED = {
    "eclipse-phase": {*CLICKS, "answer", *eclipse_phase.ACTIONS},
    "moonlight": {*CLICKS, *moonlight.ACTIONS},
}


@pytest.fixture
def host(tmp_path):
    with SeededHost(tmp_path / "journal.sqlite3") as running:
        yield running


@pytest.mark.parametrize("game", GAMES)
def test_every_value_is_the_twins_after_every_step(host, game):
    tally = Counter()
    for seed in range(SEQUENCES):
        sequence, problem = play_seed(host, game, seed)
        assert problem is None, f"seed {seed}:\n{shrink(host, game, sequence.steps)}"
        tally += sequence.tally

    assert tally.keys() >= PLAYED[game]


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


@pytest.mark.parametrize(
    "name", ["changes", "rule", "table", "reading", "sheets", "eclipse_phase", "moonlight"]
)
def test_the_twin_imports_nothing_of_the_product(name):
    tree = ast.parse(Path(__file__).with_name(f"{name}.py").read_text("utf-8"))
    nodes = list(ast.walk(tree))
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]

    assert {each.partition(".")[0] for each in imported} <= {
        "twin",
        "dataclasses",
        "math",
        "typing",
    }
