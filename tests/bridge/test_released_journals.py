"""The history of each release's stored journal can still be told."""

import pytest

from ep_bridge.words import render
from support.command import epbridge
from support.releases import RELEASES, stored


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_every_stored_phrase_still_has_its_words(release, language, tmp_path, monkeypatch):
    monkeypatch.setenv("EPBRIDGE_LANG", language)
    # Unlike `recall`, it fails on a key that has lost its words.
    monkeypatch.setattr("ep_bridge.history.deeds.recall", render)
    (tmp_path / "journal.sqlite3").write_bytes(stored(release, "journal.sqlite3"))

    ran = epbridge("log", "--data-dir", tmp_path)

    assert (ran.status, "Vesper" in ran.out) == (0, True)
