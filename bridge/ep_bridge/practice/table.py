"""One port that serves the pages, the packages and the game socket."""

import logging
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from copy import deepcopy
from http import HTTPStatus
from pathlib import Path
from typing import Self
from urllib.parse import parse_qsl, unquote

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from .entrance import Entrance
from .game_socket import GameSocket, Network
from .packages import Package
from .site import Site
from .source import Source
from .world import World

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")

_log = logging.getLogger(__name__)
# Browsers open spare connections and drop them unused, which websockets reports as errors.
_log.addFilter(
    lambda record: record.levelno >= logging.WARNING and record.msg != "opening handshake failed"
)


class PracticeTable:
    """A world, a system and some modules, served as Foundry would serve them.

    `world` is copied, and changes stay in memory. `latency` is the seconds that each message
    takes to reach the server. `extra_hosts` are host names to answer besides the loopback ones.
    With `cached`, browsers may keep the files, which makes reloading quicker. With an `entrance`,
    users log in as in Foundry. `disabled` modules are installed, but not enabled in the world.
    """

    def __init__(
        self,
        *,
        client: Path,
        system: Path,
        modules: Sequence[Path] = (),
        world: Source,
        generation: int = 13,
        route_prefix: str = "",
        latency: float = 0.01,
        extra_hosts: Sequence[str] = (),
        cached: bool = False,
        entrance: Entrance | None = None,
        disabled: Sequence[Path] = (),
    ) -> None:
        if generation not in (13, 14):
            raise ValueError(f"The practice table models Foundry 13 and 14, not {generation}.")
        packages = [Package.load("system", system), *(Package.load("module", m) for m in modules)]
        packages += [Package.load("module", module).disabled() for module in disabled]
        self.network = Network(latency)
        self._world = World(world, generation)
        self._prefix = f"/{route_prefix.strip('/')}/".replace("//", "/")
        self._hosts = {*_LOOPBACK, *extra_hosts}
        self._game_socket = GameSocket(self._world, packages, self.network)
        self._site = Site(client, packages, self._world, self._prefix)
        self._cached = cached
        self._entrance = entrance
        self._port: int | None = None

    @property
    def url(self) -> str:
        """The address of the demo page. It ends with a slash."""
        if self._port is None:
            raise RuntimeError("The practice table has an address only while it is served.")
        return f"http://127.0.0.1:{self._port}{self._prefix}"

    def world(self) -> Source:
        """Return a copy of the world as it stands, from which another table can start."""
        return deepcopy(self._world.source)

    async def disconnect(self, user: str) -> None:
        """Drop the socket of each of a user's tabs. They reconnect by themselves."""
        await self._game_socket.disconnect(user)

    async def restore(self, world: Source) -> None:
        """Go back to a copy that `world()` returned, as from a backup."""
        await self._game_socket.restore(world)

    @asynccontextmanager
    async def serve(self, port: int = 0) -> AsyncIterator[Self]:
        """Listen on 127.0.0.1. Port 0 picks a free one; a taken port raises `OSError`."""
        async with serve(
            self._serve_tab,
            "127.0.0.1",
            port,
            process_request=self._answer,
            compression=None,
            max_size=2**24,
            # Short, since closing the server waits for a browser's spare, silent connections.
            open_timeout=2,
            close_timeout=1,
            server_header=None,
            logger=_log,
        ) as server:
            self._port = next(iter(server.sockets)).getsockname()[1]
            try:
                yield self
            finally:
                self._port = None

    async def _serve_tab(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        await self._game_socket.serve_tab(socket, _split(socket.request)[1]["user"])

    def _answer(self, socket: ServerConnection, request: Request) -> Response | None:
        """Answer an HTTP request, or return None to let it become a game socket."""
        host = ",".join(request.headers.get_all("Host"))
        if re.sub(r":\d+$", "", host) not in self._hosts:
            return socket.respond(HTTPStatus.FORBIDDEN, "Open the table at 127.0.0.1.\n")
        if request.method != "GET":
            return socket.respond(HTTPStatus.METHOD_NOT_ALLOWED, "The table answers only GET.\n")
        path, query = _split(request)
        if path == f"{self._prefix}socket":
            own_page = request.headers.get_all("Origin") == [f"http://{host}"]
            if own_page and self._world.get("User", query.get("user")):
                return None
            return socket.respond(HTTPStatus.FORBIDDEN, "Only the table's users may connect.\n")
        if not path.startswith(self._prefix):
            return self._serve(socket, None)
        page = path.removeprefix(self._prefix)
        if self._entrance and "/" not in page:
            return self._enter(self._entrance, socket, request, page)
        return self._serve(socket, self._site.get(page, query))

    def _enter(
        self, entrance: Entrance, socket: ServerConnection, request: Request, page: str
    ) -> Response:
        """Answer for one of Foundry's own pages. Most redirect to the stage that it is at."""
        if page == "login":
            login = dict(parse_qsl(request.headers.get("X-Login", "")))
            cookie = entrance.log_in(self._world, login.get("user", ""), login.get("password", ""))
            response = socket.respond(HTTPStatus.OK if cookie else HTTPStatus.UNAUTHORIZED, "")
            response.headers.update({"Set-Cookie": cookie} if cookie else {})
            return response
        if page == "game" and (user := entrance.user_of(request.headers.get("Cookie", ""))):
            return self._serve(socket, self._site.game_page({"user": user}, tour=True))
        if page == entrance.stage == "join":
            return self._serve(socket, self._site.join_page(self._game_socket.online))
        if page == entrance.stage:
            return socket.respond(HTTPStatus.OK, "No world has been launched.\n")
        response = socket.respond(HTTPStatus.FOUND, "")
        response.headers["Location"] = self._prefix + entrance.stage
        return response

    def _serve(self, socket: ServerConnection, found: tuple[str, bytes] | None) -> Response:
        if found is None:
            return socket.respond(HTTPStatus.NOT_FOUND, "There is no such page, file or user.\n")
        media_type, body = found
        headers = {
            "Content-Type": media_type,
            "Content-Length": str(len(body)),
            "Connection": "close",
            "X-Content-Type-Options": "nosniff",
            "X-Frame-Options": "SAMEORIGIN",
        }
        if self._cached and not media_type.startswith("text/html"):
            headers["Cache-Control"] = "max-age=3600"
        return Response(HTTPStatus.OK, "OK", Headers(headers), body)


def _split(request: Request) -> tuple[str, dict[str, str]]:
    path, _, query = request.path.partition("?")
    return unquote(path), dict(parse_qsl(query))
