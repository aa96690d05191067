"""A client's end of a real bridge's socket."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect

from support.bridge.process import PATIENCE_SECONDS
from support.bridge.relay import hello


def dial(bridge):
    return connect(bridge.address, proxy=None, compression=None, max_size=None)


def receive(client):
    return json.loads(client.recv(PATIENCE_SECONDS))


@contextmanager
def paired(bridge, world=None, code=None):
    """A connection that has been welcomed, in a world of its own unless one is named."""
    with dial(bridge) as client:
        client.send(hello(code=code or bridge.code, world=world or str(client.id)))
        assert receive(client)["type"] == "welcome"
        yield client


def exchange(client, frame):
    client.send(frame)
    while (reply := client.recv(PATIENCE_SECONDS)).startswith('{"type":"beat"'):
        pass
    return reply
