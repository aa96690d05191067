"""`scripts/generate.py` writes what is missing or stale, and `--check` only names it."""

import pytest

import generate

# The first file of a new game, whose folder does not exist yet.
SHAPES = "module/games/new-game/generated/shapes.mjs"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the script in an empty repository, with one file to generate."""
    monkeypatch.setattr(generate, "ROOT", tmp_path)
    monkeypatch.setattr(generate, "generated", lambda: {SHAPES: "fresh"})
    monkeypatch.setattr(generate, "argparse_catalogs", dict)

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["generate.py", *arguments])
        generate.main()

    return run


def test_a_new_games_folders_are_created(run, tmp_path):
    run()

    assert (tmp_path / SHAPES).read_text() == "fresh"


def test_check_names_a_stale_file_and_leaves_it_alone(run, tmp_path):
    run()
    run("--check")
    (tmp_path / SHAPES).write_text("stale")

    with pytest.raises(SystemExit, match="Out of date: .*shapes.mjs"):
        run("--check")
    assert (tmp_path / SHAPES).read_text() == "stale"
