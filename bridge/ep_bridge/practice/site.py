"""The pages and files that the table serves over HTTP."""

import html
import json
from pathlib import Path

from .packages import Package
from .permissions import ASSISTANT
from .source import Source
from .world import World

# Not `mimetypes`: on Windows it reads the registry, which may call JavaScript plain text.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


class Site:
    def __init__(self, client: Path, packages: list[Package], world: World, prefix: str) -> None:
        self._client = client
        self._packages = packages
        self._world = world
        self._prefix = prefix
        self._folders = {"table/": client, "icons/": client / "icons"} | {
            package.route: package.folder for package in packages
        }

    def get(self, path: str, query: dict[str, str]) -> tuple[str, bytes] | None:
        """Return the media type and body at a path below the route prefix, if there is one."""
        if path == "":
            return self._demo_page()
        if path == "game":
            return self.game_page(query)
        for route, folder in self._folders.items():
            if path.startswith(route) and (file := _find(folder, path.removeprefix(route))):
                return _MEDIA_TYPES.get(file.suffix, "application/octet-stream"), file.read_bytes()
        return None

    def _demo_page(self) -> tuple[str, bytes]:
        users = [self._world.find("User", seat["user"], []) for seat in self._world.source["seats"]]
        seats = [{"user": u["_id"], "name": u["name"], "role": u["role"]} for u in users]
        return self._page("demo.html", {"seats": seats}, [])

    def join_page(self, online: set[str]) -> tuple[str, bytes]:
        users = [
            {"id": user["_id"], "name": user["name"], "active": user["_id"] in online}
            for user in self._world.source["users"]
        ]
        return self._page("join.html", {"generation": self._world.generation, "users": users}, [])

    def game_page(self, query: dict[str, str], tour: bool = False) -> tuple[str, bytes] | None:
        seats = {str(n): seat for n, seat in enumerate(self._world.source["seats"])}
        user = self._world.get("User", query.get("user"))
        if user is None or ("seat" in query and query["seat"] not in seats):
            return None
        setup = {
            "generation": self._world.generation,
            "prefix": self._prefix,
            "user": user["_id"],
            "tour": tour and user["role"] >= ASSISTANT,
            "seat": {"number": query["seat"], **seats[query["seat"]]} if "seat" in query else None,
            "packages": [{"route": p.route, "manifest": p.manifest} for p in self._packages],
            "documentTypes": {
                name: [sub_type for p in self._packages for sub_type in p.sub_types(name)]
                for name in ("Actor", "Item")
            },
        }
        scripts = [
            f"table/{file.relative_to(self._client).as_posix()}"
            for file in self._client.glob("*/*.mjs")
        ] + [p.route + path for p in self._packages for path in p.manifest.get("esmodules", [])]
        return self._page("game.html", setup, scripts)

    def _page(self, name: str, setup: Source, preload: list[str]) -> tuple[str, bytes]:
        data = json.dumps(setup).replace("<", "\\u003c")
        head = f'<script type="application/json" id="setup">{data}</script>' + "".join(
            f'<link rel="modulepreload" href="{html.escape(script)}">' for script in preload
        )
        page = (self._client / name).read_text("utf-8").replace("<!-- setup -->", head)
        return _MEDIA_TYPES[".html"], page.encode()


def _find(folder: Path, path: str) -> Path | None:
    """The file at a path below `folder`, if there is one.

    Each name must be in its folder's listing. That makes case count on Windows and macOS too, and
    rules out `..`.
    """
    file = folder
    for name in path.split("/"):
        if not file.is_dir() or name not in (entry.name for entry in file.iterdir()):
            return None
        file /= name
    return file if file.is_file() and file.resolve().is_relative_to(folder.resolve()) else None
