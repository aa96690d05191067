"""The pages that stand between Foundry's address and a game: its redirects, and the login."""

import secrets
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from typing import Literal

from .source import Source
from .world import World

Stage = Literal["license", "auth", "setup", "join"]


@dataclass(slots=True)
class Entrance:
    """`stage` is the page to which the root redirects: "join" once a world has been launched.

    `passwords` goes by user name, and a user who is not listed has none. This only models a login:
    the game's socket still takes anyone.
    """

    stage: Stage = "join"
    passwords: dict[str, str] = field(default_factory=dict)
    sessions: dict[str, str] = field(default_factory=dict)

    def log_in(self, world: World, user: str, password: str) -> str | None:
        """A cookie for the user with this id or name, or None if the login is wrong."""
        for each in world.source["users"]:
            if user in (each["_id"], each["name"]) and password == self._password_of(each):
                session = secrets.token_hex(12)
                self.sessions[session] = each["_id"]
                return f"session={session}; HttpOnly; SameSite=Strict"
        return None

    def user_of(self, cookies: str) -> str | None:
        session = SimpleCookie(cookies).get("session")
        return self.sessions.get(session.value) if session else None

    def _password_of(self, user: Source) -> str:
        return self.passwords.get(user["name"], "")
