"""Fixtures that several folders of tests share."""

import pytest
from hypothesis import settings

from support.relay import Host

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(params=["quickstart", "core-2", "core-3"])
def profile_name(request):
    return request.param


@pytest.fixture
def host(tmp_path):
    """A bridge in this process, with no network."""
    with Host(tmp_path / "journal.sqlite3") as running:
        yield running


@pytest.fixture
def english(monkeypatch):
    monkeypatch.setenv("EPBRIDGE_LANG", "en")
