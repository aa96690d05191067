"""The history of each release's stored journal can still be told and verified."""

import sqlite3
from contextlib import closing

import pytest

from ep_bridge.i18n import render
from support.bridge.command import epbridge
from support.bridge.relay import Host, Relay, act, damage, on
from support.releases import RELEASES, stored
from support.rules.characters import character


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_every_stored_phrase_still_has_its_words(release, language, tmp_path, monkeypatch):
    monkeypatch.setenv("EPBRIDGE_LANG", language)
    # Unlike `render_or_key`, it fails on a key that has lost its words.
    monkeypatch.setattr("ep_bridge.history.recap_entries.render_or_key", render)
    (tmp_path / "journal.sqlite3").write_bytes(stored(release, "journal.sqlite3"))

    ran = epbridge("log", "--data-dir", tmp_path)

    assert (ran.status, "Vesper" in ran.out) == (0, True)


class FirstRelease:
    """A data folder with the journal that version 0.1.0 left."""

    def __init__(self, folder):
        self.path = folder / "journal.sqlite3"
        self.path.write_bytes(stored(RELEASES / "0.1.0", self.path.name))

    def log(self, *options):
        return epbridge("log", "--data-dir", self.path.parent, *options)

    def run(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as database, database:
            return database.execute(statement, values).fetchall()

    def reword(self, card, old, new):
        reworded = "CAST(replace(CAST(entry AS TEXT), ?, ?) AS BLOB)"
        self.run(f"UPDATE outcomes SET entry = {reworded} WHERE card = ?", old, new, card)

    def first(self, action):
        return next(card for card in self.log("--json").json["cards"] if card["action"] == action)


@pytest.fixture
def release(tmp_path):
    return FirstRelease(tmp_path)


def test_released_cards_verify_before_an_upgrade_and_when_undone_after_it(release):
    before = release.log("--verify")
    assert (before.status, "14 are from an earlier version" in before.out) == (0, True)

    shot = release.first("ep.attack")
    with Host(release.path) as host:
        relay = Relay(host.line("evening"), **{"Actor.Vesper0000000000": character()})
        [(relay.head,)] = release.run("SELECT id FROM outcomes ORDER BY rowid DESC LIMIT 1")
        relay.play(on(shot | {"revision": 1}, "undo"))
        relay.play(act(damage(1), *relay.actors))

    expected = {"world": "evening", "checked": 16, "dice_only": 15, "differences": []}
    assert release.log("--verify", "--json").json == expected


def test_a_die_that_was_altered_in_a_released_journal_is_found(release):
    shot = release.first("ep.attack")
    die = shot["dice"][0]
    rolled = '"dice":[{"name":"%s","faces":100,"face":%d},'
    release.reword(shot["id"], rolled % (die["name"], die["face"]), rolled % (die["name"], 99))

    ran = release.log("--verify")

    assert (ran.status, f"does not show the die {die['name']}" in ran.out) == (1, True)


def test_a_released_history_is_whole_though_the_world_went_to_another_bridge_and_back(release):
    whole = release.log("--json").json
    [(back,)] = release.run("SELECT id FROM outcomes WHERE depth = 10")

    release.run("UPDATE outcomes SET parent = '0123456789abcdef' WHERE id = ?", back)
    release.run("UPDATE outcomes SET branch = ?, depth = depth - 10 WHERE depth >= 10", back)

    assert release.log("--json").json == whole


def test_a_released_headline_does_not_count_a_row_that_was_undone(release):
    shot = release.first("ep.attack")
    assert " hits " in shot["headlines"][0]

    release.reword(shot["id"], '"undone_parts":[]', '"undone_parts":["target0"]')

    assert " hits " not in " ".join(release.first("ep.attack")["headlines"])


@pytest.mark.parametrize(
    "name", ["EP Bridge self-test (temporary)", "Autotest d’EP Bridge (temporaire)"]
)
def test_a_released_self_test_is_known_by_its_actors_name_and_its_secret_rolls(release, name):
    def is_told(card):
        return card["id"] in [each["id"] for each in release.log("--json").json["cards"]]

    shot = release.first("ep.attack")
    release.reword(shot["id"], '"name":"Vesper', f'"name":"{name}')
    assert is_told(shot)

    release.reword(shot["id"], '"mode":"public"', '"mode":"secret"')

    assert not is_told(shot)
