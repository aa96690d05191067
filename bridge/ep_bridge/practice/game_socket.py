"""The game socket: who is connected, and what each of them is told."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from .packages import Package
from .permissions import authorize
from .source import Source
from .world import Refused, World, Write

WritePredicate = Callable[[Source], bool]
"""Chooses writes by their `action`, `type`, `user`, `parent`, `data` and `options`."""


class Network:
    """Simulates the network between the tabs and the server: a delay, and faults for tests.

    Writes that match `refusing` are refused, and `watching` is called with each write that is made.
    Call its methods from the event loop that serves the table.
    """

    def __init__(self, latency: float) -> None:
        self.latency = latency
        self.refusing: WritePredicate | None = None
        self.watching: Callable[[Source], None] | None = None
        self._holding: WritePredicate | None = None
        self._held: list[tuple[Source, Callable[[], None]]] = []
        self._held_changed = asyncio.Event()
        self._in_flight: deque[Callable[[], None]] = deque()

    def delay(self, arrival: Callable[[], None]) -> None:
        # Timers due at one instant may fire in any order, so each delivers the oldest message.
        self._in_flight.append(arrival)
        asyncio.get_running_loop().call_later(self.latency, lambda: self._in_flight.popleft()())

    def admit(self, write: Write, proceed: Callable[[], None]) -> None:
        """Lets a write proceed, unless `hold` has asked to park it."""
        if self._holding and self._holding(asdict(write)):
            self._held.append((asdict(write), proceed))
            self._held_changed.set()
        else:
            proceed()

    def hold(self, predicate: WritePredicate) -> None:
        """Park matching writes, unanswered, until `release` or `discard`."""
        self._holding = predicate

    async def wait_held(self, count: int = 1) -> list[Source]:
        """Wait until that many writes are parked, and return all the parked ones."""
        while len(self._held) < count:
            self._held_changed.clear()
            await self._held_changed.wait()
        return [write for write, _ in self._held]

    def release(self) -> None:
        """Stop holding, and make the parked writes in the order they came."""
        held = self._held
        self.discard()
        for _, proceed in held:
            proceed()

    def discard(self) -> None:
        """Stop holding, and lose the parked writes: their senders never get an answer."""
        self._holding, self._held = None, []


class GameSocket:
    """Takes each tab's messages, makes its writes, and tells the other tabs."""

    def __init__(self, world: World, packages: list[Package], network: Network) -> None:
        self._world = world
        self._packages = packages
        self._network = network
        self._users: dict[ServerConnection, str] = {}
        self._viewing: dict[str, str | None] = {}
        self._stale: set[ServerConnection] = set()
        self._revision = 0
        self._started = time.monotonic()

    @property
    def online(self) -> set[str]:
        return set(self._users.values())

    async def serve_tab(self, socket: ServerConnection, user: str) -> None:
        """Serve one tab until it goes."""
        if user not in self._users.values():
            self._send(list(self._users), kind="presence", user=user, active=True)
        self._users[socket] = user
        self._send(
            [socket],
            kind="world",
            world={key: value for key, value in self._world.source.items() if key != "seats"},
            active=list(self._users.values()),
            viewing=self._viewing,
            revision=self._revision,
            uptime=round((time.monotonic() - self._started) * 1000),
        )
        try:
            with suppress(ConnectionClosed):
                async for frame in socket:
                    self._network.delay(partial(self._receive, socket, user, json.loads(frame)))
        finally:
            # Delayed like a message, so that the tab's last messages arrive before it has left.
            self._network.delay(partial(self._leave, socket))

    async def disconnect(self, user: str) -> None:
        await asyncio.gather(*(s.close() for s, owner in self._users.items() if owner == user))

    async def restore(self, source: Source) -> None:
        """Replaces the world, as a restart from a backup would.

        Messages that are still on their way are dropped, and every tab must load again.
        """
        self._stale.update(self._users)
        self._world.source = World(source, self._world.generation).source
        self._revision += 1
        await asyncio.gather(*(socket.close() for socket in self._users))

    def _leave(self, socket: ServerConnection) -> None:
        user = self._users.pop(socket)
        self._stale.discard(socket)
        if user not in self._users.values():
            self._viewing.pop(user, None)
            self._send(list(self._users), kind="presence", user=user, active=False)

    def _receive(self, socket: ServerConnection, user: str, message: Source) -> None:
        if socket in self._stale:
            return
        others = [each for each in self._users if each is not socket]
        match message["kind"]:
            case "write":
                write = Write(user=user, **message["write"])
                self._network.admit(write, partial(self._write, socket, message["id"], write))
            case "emit":
                if message["channel"] in (package.channel for package in self._packages):
                    if (recipients := message.get("recipients")) is not None:
                        others = [s for s, owner in self._users.items() if owner in recipients]
                    payload = message.get("payload")
                    self._send(
                        others, kind="emit", channel=message["channel"], payload=payload, user=user
                    )
                if "id" in message:
                    self._send([socket], kind="acknowledged", id=message["id"])
            case "viewing":
                self._viewing[user] = message["scene"]
                self._send(others, kind="viewing", viewing=self._viewing)
            case "targets":
                others = [each for each in others if self._users[each] != user]
                self._send(others, kind="targets", user=user, tokens=message["tokens"])

    def _write(self, socket: ServerConnection, request: int, write: Write) -> None:
        try:
            if self._network.refusing and self._network.refusing(asdict(write)):
                raise Refused(f"The server refused to {write.action} {write.type}.")
            authorize(self._world, write, self._packages)
            roots = self._world.apply(write)
        except Refused as refusal:
            self._send([socket], kind="refused", id=request, reason=str(refusal))
            return
        self._publish(write, roots, socket, request)
        if write.type == "Combat" and (delta := write.options.get("worldTime", {}).get("delta")):
            self._pass_time(delta, write.user)

    def _pass_time(self, seconds: float, user: str) -> None:
        """Advances the world's clock, as Foundry's server does when anyone advances a combat."""
        time = self._world.source["settings"].get("core.time", 0) + seconds
        write = Write("update", "Setting", user, None, [{"_id": "core.time", "value": time}], {})
        self._publish(write, self._world.apply(write))

    def _publish(
        self,
        write: Write,
        roots: list[Source],
        sender: ServerConnection | None = None,
        request: int | None = None,
    ) -> None:
        self._revision += 1
        message = {**asdict(write), "kind": "written", "roots": roots, "revision": self._revision}
        if self._network.watching:
            self._network.watching(message)
        if sender:
            self._send([sender], id=request, **message)
        self._send([each for each in self._users if each is not sender], **message)

    def _send(self, sockets: list[ServerConnection], /, **message: object) -> None:
        broadcast(sockets, json.dumps(message))
