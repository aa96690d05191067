"""What the table serves, and to whom."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator
from pathlib import Path
from shutil import copytree
from urllib.parse import urlsplit

import pytest
import pytest_asyncio
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from ep_bridge.practice import PracticeTable
from ep_bridge.shipped import PRACTICE_TABLE
from practice.sample import FIXTURES, GM, PACKAGES, sample_world


def sample_table() -> PracticeTable:
    return PracticeTable(client=PRACTICE_TABLE, world=sample_world(), **PACKAGES)


@pytest_asyncio.fixture
async def table() -> AsyncIterator[PracticeTable]:
    async with sample_table().serve() as served:
        yield served


async def status(table: PracticeTable, path: str, host: str | None = None) -> int:
    """The status of a GET. The request is written by hand, since a client might tidy the path."""
    url = urlsplit(table.url)
    reader, writer = await asyncio.open_connection(url.hostname, url.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {host or url.netloc}\r\n\r\n".encode())
    response = await reader.read()
    writer.close()
    await writer.wait_closed()
    return int(response.split()[1])


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/", 200),
        (f"/game?user={GM}&seat=1", 200),
        ("/modules/probe/lang/fr.json", 200),
        ("/systems/plain/system.json", 200),
        ("/icons/svg/item-bag.svg", 200),
        ("/game?user=nobody", 404),
        (f"/game?user={GM}&seat=2", 404),
        ("/modules/probe/Lang/fr.json", 404),
        ("/modules/probe/lang", 404),
        ("/modules/plain/system.json", 404),
        ("/modules/probe/../plain/system.json", 404),
        ("/modules/probe/%2e%2e/plain/system.json", 404),
        ("/modules/probe/%252e%252e/plain/system.json", 404),
        ("/modules/probe/..%2fplain%2fsystem.json", 404),
        ("/modules/probe/..%5cplain%5csystem.json", 404),
        (f"/modules/probe/{FIXTURES}/plain/system.json", 404),
        ("/modules/probe/module.json%00", 404),
        ("/modules/probe/%ff", 404),
        ("/table/../epbridge/module.json", 404),
    ],
)
@pytest.mark.asyncio
async def test_only_exact_paths_are_served(table: PracticeTable, path: str, expected: int) -> None:
    assert await status(table, path) == expected


@pytest.mark.asyncio
async def test_a_link_out_of_a_package_is_not_followed(tmp_path: Path) -> None:
    module = copytree(FIXTURES / "mute", tmp_path / "mute")
    (tmp_path / "outside.txt").write_text("private")
    (module / "link.txt").symlink_to(tmp_path / "outside.txt")
    table = PracticeTable(
        client=PRACTICE_TABLE, world={}, system=FIXTURES / "plain", modules=[module]
    )

    async with table.serve():
        assert await status(table, "/modules/mute/module.json") == 200
        assert await status(table, "/modules/mute/link.txt") == 404


@pytest.mark.asyncio
async def test_only_loopback_host_names_are_answered(table: PracticeTable) -> None:
    hosts = ["localhost:1", "lan.test", "localhost.test", "127.0.0.1.test:1"]

    assert [await status(table, "/", host) for host in hosts] == [200, 403, 403, 403]


@pytest.mark.asyncio
async def test_the_socket_is_for_the_tables_own_pages(table: PracticeTable) -> None:
    own = table.url.rstrip("/")
    address = f"{table.url.replace('http', 'ws')}socket?user={GM}"

    async with connect(address, origin=own, proxy=None) as accepted:
        assert json.loads(await accepted.recv())["world"]["id"] == "sample"
    for origin in (None, "http://127.0.0.1:1", f"{own}.test"):
        with pytest.raises(InvalidStatus, match="403"):
            await connect(address, origin=origin, proxy=None)


@pytest.mark.asyncio
async def test_a_taken_port_is_an_os_error() -> None:
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(OSError):
        async with sample_table().serve(taken.getsockname()[1]):
            pass


def test_an_id_that_foundry_would_refuse_is_refused() -> None:
    world = {"users": [{"_id": "gm", "name": "GM"}]}

    with pytest.raises(ValueError, match="16 letters"):
        PracticeTable(client=PRACTICE_TABLE, world=world, **PACKAGES)


def test_every_word_exists_in_both_languages() -> None:
    def keys(words: object, path: str = "") -> set[str]:
        if not isinstance(words, dict):
            return {path}
        return {key for name, inner in words.items() for key in keys(inner, f"{path}.{name}")}

    files = (PRACTICE_TABLE / f"lang/{language}.json" for language in ("en", "fr"))
    english, french = (json.loads(file.read_bytes()) for file in files)

    assert keys(english) == keys(french)
