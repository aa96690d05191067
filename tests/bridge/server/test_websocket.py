"""The bridge's socket, served in the test's own event loop."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ep_bridge.server import websocket
from ep_protocol.limits import HELLO_SECONDS, LARGEST_HELLO, LARGEST_MESSAGE, VERSION, Close
from support.bridge.relay import CODE, hello

pytestmark = [pytest.mark.asyncio, pytest.mark.timeout(60)]

CHECK = '{"type": "check_lease", "seq": 7}'
UNPAIRED = (4001, "The first message must carry the pairing code.")


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening


@pytest_asyncio.fixture
async def address(host, listener):
    async with websocket.serving(host.bridge, listener):
        yield websocket.address_of(listener)


def dial(address):
    return connect(address, proxy=None, compression=None, max_size=None)


async def receive(client):
    return json.loads(await client.recv())


@asynccontextmanager
async def paired(address, world="w"):
    async with dial(address) as client:
        await client.send(hello(world=world))
        assert (await receive(client))["type"] == "welcome"
        yield client


async def reply_to(client, frame):
    await client.send(frame)
    while (message := await receive(client))["type"] == "beat":
        pass
    return message


async def closed_with(client):
    """The close code and reason, which must be the next thing received."""
    with pytest.raises(ConnectionClosed) as closed:
        await client.recv()
    return closed.value.rcvd.code, closed.value.rcvd.reason


@pytest.mark.parametrize(
    "first",
    [
        hello(code=CODE[::-1]),
        hello(code="", protocol=99),
        hello(code="é"),
        CHECK,
        "",
        b"\xff",
        "[" * 4000,
    ],
    ids=["wrong code", "wrong version too", "accent", "request", "empty", "binary", "nested"],
)
async def test_every_first_message_without_the_code_gets_the_same_answer(address, first):
    async with dial(address) as client:
        await client.send(first)

        assert await closed_with(client) == UNPAIRED


async def test_a_silent_client_is_soon_closed_having_learnt_nothing(address, monkeypatch):
    monkeypatch.setattr(websocket, "HELLO_SECONDS", 0.01)

    async with dial(address) as client:
        assert "Server" not in client.response.headers
        assert await closed_with(client) == UNPAIRED
    # The manual promises ten seconds. Adding up the limits shows it without timing anything.
    assert websocket._OPEN_SECONDS + HELLO_SECONDS + websocket._CLOSE_SECONDS < 10


@pytest.mark.parametrize(
    ("fields", "code"),
    [({"protocol": 0}, 4002), ({"protocol": VERSION + 1, "new": 1}, 4003), ({"bridge": "x"}, 4004)],
)
async def test_with_the_right_code_each_mismatch_has_its_close_code(address, fields, code):
    async with dial(address) as client:
        await client.send(hello(**fields))

        assert (await closed_with(client))[0] == code


async def test_an_unpaired_client_cannot_send_a_large_message(address):
    async with dial(address) as client:
        await client.send(" " * (LARGEST_HELLO + 1))

        assert (await closed_with(client))[0] == 1009


async def test_an_unpaired_client_that_only_pings_is_cut_off(address):
    async with dial(address) as client:
        with pytest.raises(ConnectionClosed) as closed:
            for number in range(400):
                await client.ping(f"{number:0120}")
            await client.recv()

    assert closed.value.rcvd is None


async def test_a_malformed_request_is_refused_and_the_connection_goes_on(address):
    async with paired(address) as client:
        for frame in ("{", b"\xff", '{"x":' + "[" * 100_000, hello()):
            assert (await reply_to(client, frame))["code"] == "malformed"

        assert await reply_to(client, CHECK) == {"type": "done", "seq": 7}


async def test_a_message_may_be_as_large_as_the_limit_and_no_larger(address):
    async with paired(address) as client:
        assert (await reply_to(client, CHECK.rjust(LARGEST_MESSAGE)))["type"] == "done"
        with pytest.raises(ConnectionClosed):
            await reply_to(client, CHECK.rjust(LARGEST_MESSAGE + 1))

    async with paired(address, "after") as client:
        assert (await receive(client))["lease"]


async def test_the_next_tab_hears_at_once_that_the_lease_is_its_own(address, monkeypatch):
    # With no regular heartbeat due, only the lease's move can cause the second one.
    monkeypatch.setattr(websocket, "BEAT_SECONDS", 3600)

    async with paired(address) as first, paired(address) as second:
        beats = await asyncio.gather(receive(first), receive(second))
        assert [beat["lease"] for beat in beats] == [True, False]
        await first.close()

        assert (await receive(second))["lease"]


@pytest.mark.parametrize(
    ("name", "status"),
    [("localhost", 101), ("[::1]", 101), ("page.test", 403), ("127.0.0.1.test", 403)],
)
@pytest.mark.usefixtures("address")
async def test_only_a_loopback_host_header_is_served(listener, name, status):
    # The socket is our own bridge's: the name goes into the header and is never looked up.
    with socket.create_connection(listener.getsockname()) as own:
        try:
            async with connect(f"ws://{name}:{listener.getsockname()[1]}", sock=own) as client:
                response = client.response
        except InvalidStatus as refusal:
            response = refusal.response

    assert response.status_code == status


@pytest.mark.parametrize(("code", "told"), [(CODE, Close.JOURNAL_DAMAGED), ("", Close.UNPAIRED)])
async def test_only_a_paired_client_learns_why_a_bridge_cannot_start(host, listener, code, told):
    failing = websocket.serve_startup_error(host.bridge.pairing, Close.JOURNAL_DAMAGED, listener)

    async with failing, dial(websocket.address_of(listener)) as client:
        await client.send(hello(code=code))

        assert (await closed_with(client))[0] == told
