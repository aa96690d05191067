"""What the table serves, and to whom."""

import json
import socket
from http.client import HTTPConnection
from pathlib import Path
from shutil import copytree
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from practice.sample import FIXTURES, GM, PACKAGES, sample_world
from support.browser.table import CLIENT, RunningTable, running_table


def status(table: RunningTable, path: str, host: str | None = None) -> int:
    connection = HTTPConnection(urlsplit(table.url).netloc)
    try:
        connection.request("GET", path, headers={"Host": host} if host else {})
        return connection.getresponse().status
    finally:
        connection.close()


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
def test_only_exact_paths_are_served(table: RunningTable, path: str, expected: int) -> None:
    assert status(table, path) == expected


def test_a_link_out_of_a_package_is_not_followed(tmp_path: Path) -> None:
    module = copytree(FIXTURES / "mute", tmp_path / "mute")
    (tmp_path / "outside.txt").write_text("private")
    (module / "link.txt").symlink_to(tmp_path / "outside.txt")

    with running_table({}, system=FIXTURES / "plain", modules=[module]) as table:
        assert status(table, "/modules/mute/module.json") == 200
        assert status(table, "/modules/mute/link.txt") == 404


def test_only_loopback_host_names_are_answered(table: RunningTable) -> None:
    hosts = ["localhost:1", "lan.test", "localhost.test", "127.0.0.1.test:1"]

    assert [status(table, "/", host) for host in hosts] == [200, 403, 403, 403]


def test_the_socket_is_for_the_tables_own_pages(table: RunningTable) -> None:
    own = table.url.rstrip("/")
    address = f"{table.url.replace('http', 'ws')}socket?user={GM}"

    with connect(address, origin=own, proxy=None) as accepted:
        assert json.loads(accepted.recv())["world"]["id"] == "sample"
    for origin in (None, "http://127.0.0.1:1", f"{own}.test"):
        with pytest.raises(InvalidStatus, match="403"), connect(address, origin=origin, proxy=None):
            pass


def test_a_taken_port_is_an_os_error() -> None:
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(OSError),
        running_table(sample_world(), port=taken.getsockname()[1], **PACKAGES),
    ):
        pass


def test_an_id_that_foundry_would_refuse_is_refused() -> None:
    with (
        pytest.raises(ValueError, match="16 letters"),
        running_table({"users": [{"_id": "gm", "name": "GM"}]}, **PACKAGES),
    ):
        pass


def test_every_word_exists_in_both_languages() -> None:
    def keys(words: object, path: str = "") -> set[str]:
        if not isinstance(words, dict):
            return {path}
        return {key for name, inner in words.items() for key in keys(inner, f"{path}.{name}")}

    english, french = (json.loads((CLIENT / f"lang/{n}.json").read_bytes()) for n in ("en", "fr"))

    assert keys(english) == keys(french)
