"""A small world at the practice table, with packages of its own."""

from collections.abc import Callable, Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser

from practice.sample import ALICE, GM, PACKAGES, sample_world
from support.table import Client, RunningTable, join, running_table


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request: pytest.FixtureRequest) -> int:
    return int(request.param)


@pytest.fixture
def table(generation: int) -> Iterator[RunningTable]:
    with running_table(sample_world(), generation=generation, **PACKAGES) as running:
        yield running


@pytest.fixture
def sit(browser: Browser, table: RunningTable) -> Iterator[Callable[..., Client]]:
    """Seat users, and fail the test if any of them is left with an error."""
    clients: list[Client] = []

    def seat(user: str, **options: Any) -> Client:
        clients.append(join(browser, table, user, **options))
        return clients[-1]

    yield seat
    assert [error for client in clients for error in client.errors] == []


@pytest.fixture
def gm(sit: Callable[..., Client]) -> Client:
    return sit(GM)


@pytest.fixture
def alice(sit: Callable[..., Client]) -> Client:
    return sit(ALICE)
