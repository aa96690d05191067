"""Settings and fixtures that several folders of tests share."""

import os

import pytest
from hypothesis import HealthCheck, settings

from support.bridge.relay import Host

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    # Both go by the clock, and so by whatever else the machine is doing.
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Commands speak English whatever the contributor's locale, unless a test says otherwise.
os.environ["EPBRIDGE_LANG"] = "en"


@pytest.fixture(params=["quickstart", "core-2", "core-3"])
def profile_name(request):
    return request.param


@pytest.fixture
def host(tmp_path):
    """A bridge in this process, with no network."""
    with Host(tmp_path / "journal.sqlite3") as running:
        yield running
